import { setFlagsFromString } from "node:v8";

const flag = "--wasm-tiering-budget";
/** About how many bytes of a function's code must run before it is optimised. With more, later calls get slower. */
const budget = 200_000_000;

/**
 * Has V8 optimise only the WebAssembly that is really hot. By default it also optimises hundreds of lukewarm functions,
 * which on few cores makes a first call up to three times as slow. The flag holds for the whole process, so one
 * that the user gave stays. Call this just before the engine is compiled, and no sooner: from then on, Node can no
 * longer use the cached code of its own modules.
 */
export function optimiseSparingly(): void {
  if (!process.execArgv.some((given) => given.startsWith(flag))) setFlagsFromString(`${flag}=${budget}`);
}
