// The entry point for pages that serve seqlens.wasm beside this script.

import { setPlatform } from "./engine/platform.js";
import { download, web } from "./engine/web.js";

export * from "./api.js";

setPlatform(web(() => download(new URL("seqlens.wasm", import.meta.url))));
