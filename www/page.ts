// The script of dist/seqlens.html. The engine lies beside it as data, which is quicker to parse than script.

import { setPlatform } from "../wasm/js/engine/platform.js";
import { web } from "../wasm/js/engine/web.js";
import { AppElement } from "./elements/app.js";
import type { Loader } from "./loader.js";

const { engine, worker } = document.getElementById("loader") as Loader;
setPlatform(web(() => engine, [worker]));
customElements.define("seqlens-app", AppElement);
