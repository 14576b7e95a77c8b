// The first worker of dist/seqlens.html. While the page starts, it unpacks, compiles and starts the engine.
// It gets the engine's pieces in order and then null, answers with the module, and from then on serves like any other.

import { fromSeptets } from "../wasm/js/engine/septets.js";
import { handle } from "../wasm/js/worker/browser.js";

const serving = self.onmessage;
const packed = new ReadableStream<BufferSource>({
  start(stream) {
    self.onmessage = ({ data }: MessageEvent<string | null>) =>
      data === null ? stream.close() : stream.enqueue(fromSeptets(data));
  },
});

const engine = packed.pipeThrough(new DecompressionStream("gzip"));
WebAssembly.compileStreaming(new Response(engine, { headers: { "content-type": "application/wasm" } })).then(
  (module) => {
    self.onmessage = serving;
    postMessage(module);
    handle({ module });
  },
  (error) => postMessage(String(error)),
);
