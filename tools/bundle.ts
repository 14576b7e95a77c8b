// Makes everything in dist/ from the wasm module that Go has linked, but for the type declarations.

import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { bundle } from "./esbuild.js";
import { notices } from "./notices.js";
import { writePages } from "./page.js";
import { joinSegments } from "./segments.js";

writeFileSync("dist/seqlens.wasm", joinSegments(readFileSync("dist/seqlens.wasm")));
// Before the other bundles, so that the page carries the notices of its own libraries only.
await writePages();
await bundle({ entryPoints: ["wasm/js/browser.ts", "wasm/js/inline.ts"], outdir: "dist" });
// Splitting keeps what only some commands need out of the others' start-up.
await bundle({
  entryPoints: { node: "wasm/js/node.ts", cli: "cli/main.ts" },
  platform: "node",
  splitting: true,
  outdir: "dist",
});
chmodSync("dist/cli.js", 0o755);
writeFileSync("dist/NOTICES.txt", notices());
