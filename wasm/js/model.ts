import { type Dataset, datasetValue, runForDataset } from "./dataset.js";
import { run } from "./engine/pool.js";
import { newId, type Value } from "./engine/protocol.js";
import { SeqlensError } from "./error.js";
import { splitOptions } from "./options.js";
import type { Control, Note } from "./types/common.js";
import type { Reading } from "./types/data.js";
import type { FitOptions, ModelFile, Prediction } from "./types/model.js";

/** What Go tells of a model. */
export interface Facts {
  options: FitOptions;
  reading?: Reading;
  channels: string[];
  classes: string[];
  dims: number;
  eigenvalues: number[];
  objective: number[];
  keepsRecordings: boolean;
  notes: Note[];
}

const values = new WeakMap<object, Value>();

/** A projection with its classifier. It never changes; `JSON.stringify` gives its file. */
export class Model {
  /** The value of every option that had an effect. */
  readonly options: Readonly<FitOptions>;
  /** How the training files were read. */
  readonly reading: Reading | undefined;
  readonly channels: readonly string[];
  readonly classes: readonly string[];
  /** The number of axes. */
  readonly dims: number;
  /** One value an axis, largest first. */
  readonly eigenvalues: readonly number[];
  /** One value a round of fitting. */
  readonly objective: readonly number[];
  /** Whether the model holds frames of its training data. */
  readonly keepsRecordings: boolean;
  readonly notes: readonly Note[];

  readonly #file: Uint8Array;

  /** @internal */
  constructor(id: number, file: Uint8Array, facts: Facts) {
    this.options = Object.freeze(facts.options);
    this.reading = facts.reading;
    this.channels = Object.freeze(facts.channels);
    this.classes = Object.freeze(facts.classes);
    this.dims = facts.dims;
    this.eigenvalues = Object.freeze(facts.eigenvalues);
    this.objective = Object.freeze(facts.objective);
    this.keepsRecordings = facts.keepsRecordings;
    this.notes = Object.freeze(facts.notes);
    this.#file = file;
    values.set(this, { id, kind: "model", parts: [file] });
    Object.freeze(this);
  }

  /** Projects data onto the axes. With `stages`, each frame also gets its stage in the best-fitting template. */
  async transform(
    data: Dataset,
    { stages = false, ...control }: Control & { stages?: boolean } = {},
  ): Promise<Dataset> {
    const inputs = [modelValue(this), datasetValue(data)];
    return runForDataset({ op: "transform", args: { stages: Boolean(stages) }, inputs }, control);
  }

  /** Classifies each sequence. Labels in the data are never read. */
  async predict(data: Dataset, control: Control = {}): Promise<Prediction> {
    const inputs = [modelValue(this), datasetValue(data)];
    const { result, parts } = await run<{ classes: number[]; notes: Note[] }>({ op: "predict", inputs }, control);
    const scores = new Float64Array((parts[0] as Uint8Array).buffer);
    const count = this.classes.length;
    return {
      ids: [...data.ids],
      labels: result.classes.map((index) => this.classes[index] as string),
      classes: [...this.classes],
      scores: result.classes.map((_, i) => [...scores.subarray(i * count, (i + 1) * count)]),
      notes: result.notes,
    };
  }

  toJSON(): ModelFile {
    return JSON.parse(new TextDecoder().decode(this.#file));
  }
}

/** @internal */
export function modelValue(model: Model): Value {
  const value = values.get(model);
  if (!value) throw new SeqlensError("bad-option", "the model must be a Model: await fit() or loadModel() for one");
  return value;
}

/** Learns a model. */
export async function fit(data: Dataset, options: FitOptions & Control = {}): Promise<Model> {
  const [args, control] = splitOptions(options);
  const output = newId();
  const { result, parts } = await run<Facts>({ op: "fit", args, inputs: [datasetValue(data)], output }, control);
  return new Model(output, parts[0] as Uint8Array, result);
}

/** Opens a saved model, given as text, bytes, a `File` or parsed JSON. */
export async function loadModel(
  saved: string | Uint8Array | ArrayBuffer | Blob | ModelFile,
  control: Control = {},
): Promise<Model> {
  const raw =
    typeof saved === "string" || saved instanceof Blob || saved instanceof ArrayBuffer || ArrayBuffer.isView(saved);
  const file = new Uint8Array(await new Blob([raw ? (saved as BlobPart) : JSON.stringify(saved)]).arrayBuffer());
  const id = newId();
  const { result } = await run<Facts>({ op: "open", inputs: [{ id, kind: "model", parts: [file] }] }, control);
  return new Model(id, file, result);
}
