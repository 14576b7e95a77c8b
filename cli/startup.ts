// A command is one short process, in which starting the engine takes longer than a small job does.

import { existsSync, readFileSync, statSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { platform, setPlatform } from "../wasm/js/engine/platform.js";
import { optimiseSparingly } from "../wasm/js/engine/tiering.js";

/** By default V8 checks all of the module, though a command runs a small part. Call it just before the engine is first used. */
export function validateLazily(): void {
  setFlagsFromString("--wasm-lazy-validation");
}

/** Reading this much takes about as long as starting a worker. */
const smallBytes = 256 << 10;

/** Whether the paths are small files. An archive may still unpack to much more. */
export function areSmall(paths: string[]): boolean {
  const sizeOf = (path: string) => {
    const info = existsSync(path) ? statSync(path) : undefined;
    return info?.isFile() ? info.size : Number.POSITIVE_INFINITY;
  };
  return paths.reduce((sum, path) => sum + sizeOf(path), 0) <= smallBytes;
}

/** Runs the engine on this thread. No handler of signals can run during a call. */
export async function doWithoutWorkers(): Promise<void> {
  const { serve } = await import("../wasm/js/worker/serve.js");
  setPlatform({
    ...platform(),
    cores: 1,
    async compile() {
      optimiseSparingly();
      return new WebAssembly.Module(readFileSync(new URL("seqlens.wasm", import.meta.url)));
    },
    spawn: (receive) => ({ post: serve(receive, 0), setBusy() {}, terminate() {} }),
  });
}
