import { SeqlensError } from "../error.js";
import type { CoreError } from "../types/generated.js";
import { type Port, platform } from "./platform.js";
import { type Answer, type Call, type FromWorker, type Part, type Reply, sizeOf, type Value } from "./protocol.js";

const bufferBytes = 4 << 20;

/** What a worker caches besides the values of its current call. */
const spare = { values: 4, bytes: 128 << 20 };

interface Response<Result> {
  result: Result;
  error?: CoreError;
  sizes: number[];
}

/** One worker with its wasm instance. It serves one call at a time. */
export class Engine {
  /** The size of its linear memory. */
  memory = 0;
  /** Why it stopped, once it has. */
  death: unknown;

  readonly #port: Port;
  readonly #started: Promise<void>;
  #buffer = new ArrayBuffer(bufferBytes);
  /** The sizes of the values that the worker holds, by id, oldest first. */
  #cached = new Map<number, number>();
  #waiting: { resolve(reply: Reply): void; reject(reason: unknown): void } | undefined;
  #onProgress: (fraction: number) => void = () => {};
  /** The current call's last progress. It is repeated while large data crosses, which Go cannot report. */
  #fraction = 0;

  constructor(module: Promise<WebAssembly.Module>) {
    this.#port = platform().spawn((message) => this.#receive(message));
    this.#started = new Promise((resolve, reject) => {
      this.#waiting = { resolve() {}, reject }; // So that stopping does not wait for a slow download.
      module.then((compiled) => resolve(this.#port.post({ module: compiled }, []))).catch((error) => this.stop(error));
    });
    this.#started.catch(() => {}); // It may be stopped before its first call.
  }

  /** How many bytes of these values need not be sent again. */
  holds(values: readonly Value[]): number {
    return values.reduce((sum, value) => sum + (this.#cached.get(value.id) ?? 0), 0);
  }

  setBusy(busy: boolean): void {
    this.#port.setBusy(busy);
  }

  /** Ends the worker, and rejects its call. */
  stop(reason: unknown): void {
    this.death ??= reason;
    this.#port.terminate();
    this.#waiting?.reject(this.death);
  }

  async call<Result>(call: Call, onProgress: (fraction: number) => void): Promise<Answer<Result>> {
    this.#onProgress = onProgress;
    this.#fraction = 0;
    const { inputs = [], output = 0 } = call;
    const fresh = new Map<number, Value>();
    const described = inputs.map((value) => {
      if (this.#cached.has(value.id) || fresh.has(value.id)) return { id: value.id };
      fresh.set(value.id, value);
      return { id: value.id, kind: value.kind, head: value.head, sizes: value.parts.map((part) => part.byteLength) };
    });
    this.#evictAllBut(inputs);
    const request = { op: call.op, args: call.args ?? {}, inputs: described, keep: [...this.#cached.keys()], output };

    const reply = await this.#upload(
      JSON.stringify(request),
      [...fresh.values()].flatMap((value) => value.parts),
    );
    const { result, error, sizes }: Response<Result> = JSON.parse(reply.response);
    if (error) {
      const { code, message, ...details } = error;
      throw new SeqlensError(code, message, details);
    }
    const parts = await this.#download(reply, sizes);
    for (const value of [...inputs, { id: output, parts }]) {
      this.#cached.delete(value.id);
      if (value.id !== 0 && value.parts.length > 0) this.#cached.set(value.id, sizeOf(value.parts));
    }
    return { result, parts };
  }

  #evictAllBut(inputs: readonly Value[]): void {
    let { values, bytes } = spare;
    for (const [id, size] of [...this.#cached].reverse()) {
      if (inputs.some((value) => value.id === id)) continue;
      if (--values < 0 || size > bytes) this.#cached.delete(id);
      else bytes -= size;
    }
  }

  /** Sends the request and its parts, and returns the reply that holds the response. */
  async #upload(request: string, parts: Part[]): Promise<Reply> {
    let head = request;
    let used = 0;
    try {
      await this.#started;
      for (const part of parts) {
        for (let offset = 0; offset < part.byteLength; ) {
          if (used === bufferBytes) {
            await this.#exchange(head, used);
            this.#onProgress(this.#fraction);
            [head, used] = ["", 0];
          }
          const room = new Uint8Array(this.#buffer, used, Math.min(bufferBytes - used, part.byteLength - offset));
          if ("read" in part) await part.read(room, offset);
          else room.set(part.subarray(offset, offset + room.length));
          offset += room.length;
          used += room.length;
        }
      }
      return await this.#exchange(head, used);
    } catch (error) {
      this.stop(error); // The worker is left waiting for the rest.
      throw this.death;
    }
  }

  async #download(first: Reply, sizes: number[]): Promise<Uint8Array<ArrayBuffer>[]> {
    const parts = [];
    let arrived = new Uint8Array(this.#buffer, 0, first.used);
    for (const size of sizes) {
      const part = new Uint8Array(size);
      for (let offset = 0; offset < size; ) {
        if (arrived.length === 0) {
          const { buffer, used } = await this.#exchange("", 0);
          arrived = new Uint8Array(buffer, 0, used);
          this.#onProgress(this.#fraction);
        }
        const piece = arrived.subarray(0, size - offset);
        part.set(piece, offset);
        offset += piece.length;
        arrived = arrived.subarray(piece.length);
      }
      parts.push(part);
    }
    return parts;
  }

  #exchange(request: string, used: number): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (this.death) return reject(this.death);
      this.#waiting = { resolve, reject };
      this.#port.post({ request, buffer: this.#buffer, used }, [this.#buffer]);
    });
  }

  #receive(message: FromWorker): void {
    if (this.death) return;
    if ("progress" in message) {
      this.#fraction = message.progress;
      this.#onProgress(message.progress);
    } else if ("fatal" in message) {
      this.stop(
        message.fatal.includes("out of memory")
          ? new SeqlensError("too-large", "the job ran out of memory; use fewer channels, frames or `dims`")
          : new SeqlensError("internal", `the worker stopped (${message.fatal}); the next call starts a new one`),
      );
    } else {
      this.#buffer = message.buffer;
      this.memory = message.memory;
      this.#waiting?.resolve(message);
    }
  }
}
