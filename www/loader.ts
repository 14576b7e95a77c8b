// The first script of dist/seqlens.html. It has the engine started while the rest of the file is parsed,
// and then unpacks and runs the page's script.

import script from "script:./unpacker.ts";
import { fromSeptets } from "../wasm/js/engine/septets.js";

/** The loader's own element, on which it leaves for page.ts the engine, and the worker that has started it. */
export interface Loader extends HTMLScriptElement {
  engine: Promise<WebAssembly.Module>;
  worker: Worker;
}

const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
const engine = new Promise<WebAssembly.Module>((resolve, reject) => {
  const receive = (event: MessageEvent<WebAssembly.Module | string>) => {
    event.stopImmediatePropagation(); // The page may be listening by now, for the later messages.
    if (typeof event.data === "string") reject(new Error(event.data));
    else resolve(event.data);
  };
  worker.addEventListener("message", receive, { once: true });
  worker.addEventListener("error", (event) => reject(new Error(event.message)));
});
Object.assign(document.currentScript as Loader, { engine, worker });

/** A piece of the engine is complete once another element follows it. */
function passOnPieces(): void {
  for (const piece of document.querySelectorAll(".engine:has(+ *)")) {
    worker.postMessage(piece.textContent);
    piece.remove();
  }
}

const parsing = new MutationObserver(passOnPieces);
parsing.observe(document.body, { childList: true });

addEventListener("DOMContentLoaded", async () => {
  parsing.disconnect();
  passOnPieces();
  worker.postMessage(null);
  const packed = new Response(fromSeptets(document.getElementById("page")?.textContent ?? ""));
  const text = await new Response(packed.body?.pipeThrough(new DecompressionStream("gzip"))).text();
  // The page's policy lists the hash of the unpacked script, and so lets it run.
  document.head.append(Object.assign(document.createElement("script"), { text }));
});
