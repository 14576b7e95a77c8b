// Go's linker leaves out runs of zeros, and so cuts a module's data into 100,000 segments. Packed, their
// headers take 180 KB more than the zeros would, and each worker has to copy the segments one by one.

const headerBytes = 8;
const dataSection = 11;
const [i32Const, end] = [0x41, 0x0b];

/** Reads a module's bytes and its LEB128 numbers, none of which is negative here. */
class Reader {
  #rest: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.#rest = bytes;
  }

  get done(): boolean {
    return this.#rest.length === 0;
  }

  number(): number {
    const digits = this.bytes(this.#rest.findIndex((byte) => byte < 0x80) + 1);
    return digits.reduceRight((value, byte) => 0x80 * value + (byte & 0x7f), 0);
  }

  bytes(length = this.number()): Uint8Array {
    const taken = this.#rest.subarray(0, length);
    this.#rest = this.#rest.subarray(length);
    return taken;
  }
}

/** LEB128 in five bytes, which reads the same as signed and as unsigned. */
function leb128(value: number): number[] {
  return [0, 7, 14, 21, 28].map((shift) => ((value >> shift) & 0x7f) | (shift < 28 ? 0x80 : 0));
}

function withLength(opening: number[], content: Uint8Array): Buffer {
  return Buffer.concat([Buffer.from([...opening, ...leb128(content.length)]), content]);
}

function joined(section: Uint8Array): Buffer {
  const reader = new Reader(section);
  const segments = Array.from({ length: reader.number() }, () => {
    const [memory, opcode, address, closing] = [reader.number(), reader.number(), reader.number(), reader.number()];
    if (memory !== 0 || opcode !== i32Const || closing !== end) throw new Error("a data segment has no fixed address");
    return { address, data: reader.bytes() };
  });
  const start = segments.reduce((least, { address }) => Math.min(least, address), Number.POSITIVE_INFINITY);
  const stop = segments.reduce((most, { address, data }) => Math.max(most, address + data.length), 0);
  const whole = new Uint8Array(stop - start);
  for (const { address, data } of segments) whole.set(data, address - start);
  return withLength([1, 0, i32Const, ...leb128(start), end], whole);
}

/** The same module, with its data as one segment. */
export function joinSegments(module: Uint8Array): Buffer {
  const reader = new Reader(module);
  const parts = [reader.bytes(headerBytes)];
  while (!reader.done) {
    const [id, content] = [reader.number(), reader.bytes()];
    parts.push(withLength([id], id === dataSection ? joined(content) : content));
  }
  return Buffer.concat(parts);
}
