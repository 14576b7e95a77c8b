// The entry point for Node.

import script from "script:./worker/node.ts";
import { readFile } from "node:fs/promises";
import { availableParallelism, totalmem } from "node:os";
import { Worker } from "node:worker_threads";
import { setPlatform } from "./engine/platform.js";
import { optimiseSparingly } from "./engine/tiering.js";
import { filesAt } from "./files.js";

export * from "./api.js";

setPlatform({
  cores: availableParallelism(),
  memory: () => Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY) / 2,
  open: filesAt,
  async compile(wasmUrl = new URL("seqlens.wasm", import.meta.url)) {
    const bytes = await readFile(String(wasmUrl).startsWith("file:") ? new URL(wasmUrl) : wasmUrl);
    optimiseSparingly();
    return WebAssembly.compile(bytes);
  },
  spawn(receive) {
    // The script's flags and NODE_OPTIONS would preload its modules, or change how the worker's code is read.
    const worker = new Worker(script, { eval: true, execArgv: [], env: {} });
    worker.on("message", receive);
    worker.on("error", (error) => receive({ fatal: String(error) }));
    worker.on("exit", (code) => receive({ fatal: `exit code ${code}` }));
    return {
      post: (message, transfer) => worker.postMessage(message, transfer),
      setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
      terminate: () => void worker.terminate(),
    };
  },
});
