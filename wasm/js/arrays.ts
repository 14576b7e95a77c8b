import { Dataset } from "./dataset.js";
import { newId } from "./engine/protocol.js";
import { SeqlensError } from "./error.js";
import type { Arrays, Name } from "./types/arrays.js";

type Rows = readonly ArrayLike<number>[];

interface Flat {
  frames: Float64Array;
  lengths: number[];
  width: number;
}

const shapes = "`sequences` as number[][][], `sequences` as one typed array with `lengths`, or `vectors` as number[][]";

/** Copies arrays into a dataset. Their values are checked when it is first used. */
export async function fromArrays(arrays: Arrays): Promise<Dataset> {
  const { frames, lengths, width } = flatten(arrays);
  if (arrays.channels && arrays.channels.length !== width) {
    throw badData(`there are ${arrays.channels.length} names in \`channels\` for ${width} channels`);
  }
  const offsets = [0];
  let end = 0;
  for (const length of lengths) {
    end += length;
    offsets.push(end);
  }
  const head = {
    length: lengths.length,
    offsets,
    channels: names(arrays.channels) ?? Array.from({ length: width }, (_, i) => `ch${i + 1}`),
    named: Boolean(arrays.channels),
    ids: names(arrays.ids),
    idPrefix: "",
    labels: names(arrays.labels),
    groups: names(arrays.groups),
  };
  const times = Float64Array.from((("times" in arrays && arrays.times) || []).flatMap((row) => Array.from(row)));
  return new Dataset(newId(), head, { frames, times, stages: new Int32Array() });
}

function flatten(arrays: Arrays): Flat {
  const { sequences, lengths, vectors }: Record<string, unknown> = { ...arrays };
  if (Array.isArray(vectors)) return fromNested(vectors.map((row) => [row]));
  if (Array.isArray(sequences)) return fromNested(sequences);
  if (ArrayBuffer.isView(sequences) && isList(lengths)) return fromTyped(sequences as Float64Array, lengths);
  throw badData(`fromArrays takes ${shapes}`);
}

function fromNested(sequences: readonly Rows[]): Flat {
  const odd = sequences.findIndex((rows) => !Array.isArray(rows) || !rows.every(isList));
  if (odd >= 0) throw badData(`sequence ${odd + 1} is not a list of frames; fromArrays takes ${shapes}`);
  const lengths = sequences.map((rows) => rows.length);
  const width = sequences.find((rows) => rows.length > 0)?.[0]?.length ?? 0;
  const frames = new Float64Array(total(lengths) * width);
  let at = 0;
  for (const [i, rows] of sequences.entries()) {
    for (const [t, row] of rows.entries()) {
      if (row?.length !== width) {
        throw badData(`frame ${t + 1} of sequence ${i + 1} has ${row?.length} channels, and the first has ${width}`);
      }
      // A typed array would quietly turn null and "" into 0.
      for (let j = 0; j < width; j++) frames[at++] = typeof row[j] === "number" ? (row[j] as number) : Number.NaN;
    }
  }
  return { frames, lengths, width };
}

function fromTyped(values: Float64Array, given: ArrayLike<number>): Flat {
  const lengths = Array.from(given, Number);
  const width = values.length / total(lengths);
  if (!Number.isInteger(width) || !lengths.every((length) => Number.isInteger(length) && length >= 0)) {
    throw badData(
      `${values.length} values do not divide into the ${total(lengths)} frames that \`lengths\` adds up to`,
    );
  }
  return { frames: new Float64Array(values), lengths, width };
}

function names(list: ArrayLike<Name> | undefined): string[] | undefined {
  return list ? Array.from(list, (name) => (Number.isNaN(name) ? "" : String(name ?? ""))) : undefined;
}

function isList(value: unknown): value is ArrayLike<number> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

function total(lengths: number[]): number {
  return lengths.reduce((sum, length) => sum + length, 0);
}

function badData(message: string): SeqlensError {
  return new SeqlensError("bad-data", message);
}
