import type { FromWorker, Part, ToWorker } from "./protocol.js";

/** A running worker. */
export interface Port {
  post(message: ToWorker, transfer: ArrayBuffer[]): void;
  /** Whether the worker should keep a Node process alive. */
  setBusy(busy: boolean): void;
  terminate(): void;
}

export interface NamedPart {
  name: string;
  part: Part;
}

/** All that differs between Node and a browser. */
export interface Platform {
  cores: number;
  /** The bytes that the workers together may use. */
  memory(): number;
  compile(wasmUrl: string | URL | undefined): Promise<WebAssembly.Module>;
  /** A worker that dies says so through `receive`, as a fatal message. */
  spawn(receive: (message: FromWorker) => void): Port;
  /** The files at a path. */
  open(path: string | URL): Promise<NamedPart[]>;
}

let current: Platform;

/** Each entry point calls this before anything else runs. */
export function setPlatform(chosen: Platform): void {
  current = chosen;
}

export function platform(): Platform {
  return current;
}
