// The script of dist/seqlens.html, which holds the engine.

import "../wasm/js/inline.js";
import { AppElement } from "./elements/app.js";

customElements.define("seqlens-app", AppElement);
