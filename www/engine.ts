// dist/seqlens-engine.js, which embed.ts loads when a workbench first needs it.

import packed from "packed:wasm";

document.currentScript?.dispatchEvent(new CustomEvent("seqlens-engine", { detail: packed }));
