import "go:wasm_exec";
import type { FromWorker, ToWorker } from "../engine/protocol.js";

/** Go's runtime glue, which `go:wasm_exec` puts in the worker's globals. */
declare class Go {
  importObject: WebAssembly.Imports;
  exited: boolean;
  run(instance: WebAssembly.Instance): Promise<void>;
}

type Exchange = (request: string, bytes: Uint8Array, used: number) => [response: string, used: number];

/**
 * 96 MB, in pages of 64 KB. Go grows its memory a little at a time, and V8 may collect garbage at each step.
 * Pages that are never touched cost nothing.
 */
const firstPages = 1536;

/** Returns the worker's message handler, which relays between its owner and Go. */
export function serve(
  post: (message: FromWorker, transfer: ArrayBuffer[]) => void,
  sparePages = firstPages,
): (message: ToWorker) => void {
  let started: Promise<{ go: Go; exchange: Exchange; memory: WebAssembly.Memory }>;

  // Go prints only as it dies, and then a stack trace. Users get its first line, in an error.
  let lastWords = "";
  console.log = console.warn = (line: string) => {
    lastWords ||= line;
  };

  async function start(module: WebAssembly.Module) {
    const go = new Go();
    const instance = await WebAssembly.instantiate(module, go.importObject);
    const memory = instance.exports.mem as WebAssembly.Memory;
    memory.grow(sparePages);
    const exchange = await new Promise<Exchange>((ready, fail) => {
      Object.assign(globalThis, { seqlensHost: { ready, progress } });
      go.run(instance).then(fail, fail);
    });
    return { go, exchange, memory };
  }

  function progress(fraction: number) {
    post({ progress: fraction }, []);
  }

  async function handle(message: ToWorker) {
    if ("module" in message) {
      started ??= start(message.module); // The page's first worker has started by itself.
      await started;
      return;
    }
    const { go, exchange, memory } = await started;
    const { request, buffer } = message;
    const returned = exchange(request, new Uint8Array(buffer), message.used);
    if (go.exited) throw new Error("the engine exited");
    post({ response: returned[0], used: returned[1], buffer, memory: memory.buffer.byteLength }, [buffer]);
  }

  return (message) => {
    handle(message).catch((error) => post({ fatal: lastWords || String(error) }, []));
  };
}
