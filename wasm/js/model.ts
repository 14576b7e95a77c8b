import { type Dataset, datasetValue, runForDataset } from "./dataset.js";
import { run } from "./engine/pool.js";
import { newId, type Value } from "./engine/protocol.js";
import { SeqlensError } from "./error.js";
import { splitOptions } from "./options.js";
import { study } from "./study.js";
import type { Control, Note } from "./types/common.js";
import type { Reading } from "./types/data.js";
import type { Attempt, Findings, FitOptions, ModelFile, Prediction } from "./types/model.js";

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
  calibrated: boolean;
  notes: Note[];
  tuning: Attempt[];
  findings: Findings;
}

interface Verdicts {
  classes: number[];
  unfamiliar: boolean[];
  notes: Note[];
}

type Three<T> = [T, T, T];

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
  /** Whether cross-validation set its probabilities and its limit for unfamiliar sequences. */
  readonly calibrated: boolean;
  readonly notes: readonly Note[];
  /** The settings that `tune` tried. */
  readonly tuning: readonly Attempt[];
  /** What the fit found about single training sequences. It names them, so it is not saved. */
  readonly findings: Readonly<Findings>;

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
    this.calibrated = facts.calibrated;
    this.tuning = Object.freeze(facts.tuning);
    this.findings = Object.freeze(facts.findings);
    this.#file = file;
    values.set(this, { id, kind: "model", parts: [file] });
    Object.freeze(this);
  }

  /** Projects data onto the axes. With `stages`, each frame also gets its stage in its predicted class's template. */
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
    const { result, parts } = await run<Verdicts>({ op: "predict", inputs }, control);
    const [scores, probabilities, novelty] = parts.map((part) => new Float64Array(part.buffer)) as Three<Float64Array>;
    const count = this.classes.length;
    const rows = (table: Float64Array) => result.classes.map((_, i) => [...table.subarray(i * count, (i + 1) * count)]);
    return {
      ids: [...data.ids],
      labels: result.classes.map((index) => this.classes[index] as string),
      classes: [...this.classes],
      scores: rows(scores),
      novelty: [...novelty],
      ...(probabilities.length > 0 && { probabilities: rows(probabilities), unfamiliar: result.unfamiliar }),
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
  const [given, { signal, onProgress }] = splitOptions(options);
  const within = (from: number, to: number): Control => ({
    signal,
    onProgress: ({ fraction }) => fraction < 1 && onProgress?.({ fraction: from + fraction * (to - from) }),
  });
  const call = { op: "fit", inputs: [datasetValue(data)], output: newId() };
  let { result, parts } = await run<Facts | null>({ ...call, args: { options: given } }, within(0, 1));
  // Go answers null when the options call for cross-validation first.
  if (!result) {
    const advice = await study("rehearse", data, { ...given, ...within(0, 0.9) });
    ({ result, parts } = await run<Facts>({ ...call, args: { options: given, advice } }, within(0.9, 1)));
  }
  onProgress?.({ fraction: 1 });
  return new Model(call.output, parts[0] as Uint8Array, result as Facts);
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
