import script from "script:../worker/browser.ts";
import { SeqlensError } from "../error.js";
import type { Platform } from "./platform.js";

/** The browser's platform, given a way to get the module, or its bytes, when no URL is set, and any workers that already run it. */
export function web(byDefault: () => Promise<ArrayBuffer | WebAssembly.Module>, started: Worker[] = []): Platform {
  let scriptUrl: string | undefined;
  return {
    cores: globalThis.navigator?.hardwareConcurrency ?? 2,
    memory: () => (((navigator as { deviceMemory?: number }).deviceMemory ?? 4) * 2 ** 30) / 2,
    async compile(wasmUrl) {
      const engine = await (wasmUrl ? download(wasmUrl) : byDefault());
      return engine instanceof ArrayBuffer ? WebAssembly.compile(engine) : engine;
    },
    async open(path) {
      throw new SeqlensError(
        "bad-option",
        `a page cannot open the path "${path}"; give load a File, or { name, bytes }`,
      );
    },
    spawn(receive) {
      // A classic worker from a Blob is the only kind that runs from file:// and across origins.
      scriptUrl ??= URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
      const worker = started.pop() ?? new Worker(scriptUrl);
      worker.onmessage = (event) => receive(event.data);
      worker.onerror = (event) => receive({ fatal: event.message ?? "the page's policy may forbid worker-src blob:" });
      return {
        post: (message, transfer) => worker.postMessage(message, transfer),
        setBusy() {},
        terminate: () => worker.terminate(),
      };
    },
  };
}

export async function download(url: string | URL): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave status ${response.status}`);
  return response.arrayBuffer();
}

/** Unpacks a module that was inlined as gzip in base64. */
export function unpack(base64: string): Promise<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
