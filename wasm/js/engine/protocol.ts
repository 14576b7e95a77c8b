// The messages between a worker and its owner. One buffer goes back and forth,
// transferred, so the owner sends only after the last reply.

export type ToWorker =
  | { module: WebAssembly.Module }
  | {
      /** The request's JSON in a call's first message, and then "". */
      request: string;
      buffer: ArrayBuffer;
      used: number;
    };

export interface Reply {
  /** The response's JSON, in the reply to the last of the input, and otherwise "". */
  response: string;
  buffer: ArrayBuffer;
  used: number;
  /** The size of the worker's linear memory. */
  memory: number;
}

export type FromWorker = Reply | { progress: number } | { fatal: string };

/** Bytes to send: in memory, or read piece by piece so that a file is never held twice. */
export type Part = Uint8Array | { byteLength: number; read(into: Uint8Array, offset: number): Promise<void> };

/** An argument that crosses as bytes. A worker caches it by id, unless that is 0. */
export interface Value {
  id: number;
  kind: "dataset" | "model" | "files";
  head?: unknown;
  parts: readonly Part[];
}

export interface Call {
  op: string;
  args?: unknown;
  inputs?: readonly Value[];
  /** The id under which the worker caches the dataset or model that it returns. */
  output?: number;
  /** Lets other calls go first, so that a long study does not hold up a view or a prediction. */
  patient?: boolean;
}

export interface Answer<Result> {
  result: Result;
  parts: Uint8Array<ArrayBuffer>[];
}

let lastId = 0;

export function newId(): number {
  return ++lastId;
}

export function sizeOf(parts: readonly Part[]): number {
  return parts.reduce((sum, part) => sum + part.byteLength, 0);
}
