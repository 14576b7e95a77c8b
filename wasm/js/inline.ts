// The entry point for bundlers and for file:// pages: it holds the engine, and requests nothing.

import packed from "packed:wasm";
import { setPlatform } from "./engine/platform.js";
import { unpack, web } from "./engine/web.js";

export * from "./api.js";

setPlatform(web(() => unpack(packed)));
