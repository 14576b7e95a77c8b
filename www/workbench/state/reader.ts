import { batch, signal } from "@preact/signals";
import {
  type Control,
  cut,
  type Dataset,
  example,
  inspect,
  load,
  type Model,
  type Summary,
} from "../../../wasm/js/api.js";
import { Derived, same } from "../../ui/derived.js";
import { pause } from "../../ui/job.js";
import type { Options, Setting } from "../../ui/setting.js";
import { type Cut, type Files, forTestSet, nameOf } from "./source.js";

interface Source {
  files: Files;
  options: Options;
  /** The model whose training files these are read like. */
  like?: Model | undefined;
}

export interface Loaded {
  files: Files;
  name: string;
  /** The study: the recordings, or the trials that were cut from them. */
  data: Dataset;
  recordings: Dataset;
  test: Dataset | undefined;
  summary: Summary;
}

/** Files and the options to read them with. It reads them again whenever either changes. */
export class Reader extends Derived<Loaded, Source> {
  readonly files: Setting<Files | undefined>;

  constructor(
    readonly options: Setting<Options>,
    like?: () => Model | undefined,
  ) {
    const files = signal<Files | undefined>(undefined);
    let last: { source: Source; recordings: Dataset } | undefined;
    super({
      label: "Reading",
      inputs: () => files.value && { files: files.value, options: options.value, like: like?.() },
      async work(source, control) {
        // Cutting keeps the recordings as they are, and with them their timeline.
        const uncut = { ...source, files: { ...source.files, cut: undefined } };
        const recordings = last && same(last.source, uncut) ? last.recordings : await readRecordings(source, control);
        last = { source: uncut, recordings };
        return study(source, recordings, control);
      },
      restore(source) {
        files.value = source.files;
        options.value = source.options;
      },
    });
    this.files = files;
    this.follow();
  }

  open(files: Files | undefined, options: Options): void {
    batch(() => {
      this.files.value = files;
      this.options.value = options;
    });
  }

  /** Giving up goes back to what was read last, so that the controls never show what did not apply. */
  override cancel(): void {
    batch(() => {
      this.revert();
      if (this.current) return;
      this.files.value = undefined;
      this.clear();
    });
  }
}

async function readRecordings({ files, options, like }: Source, control: Control): Promise<Dataset> {
  await measureGently([...files.data, ...files.test]);
  if (files.data.length > 0) return load(files.data, { ...options, like, ...control });
  return example({ ...(files.long && { kind: "recording" }), ...control });
}

async function cutTrials(recordings: Dataset, { events, labelBy, lengths }: Cut, control: Control): Promise<Dataset> {
  if (!same(lengths, recordings.lengths)) {
    throw new Error("this would change the recordings that the trials were cut from; use the whole recordings first");
  }
  return cut(recordings, events, { labelBy, idle: [], ...control });
}

async function study({ files, options }: Source, recordings: Dataset, control: Control): Promise<Loaded> {
  const data = files.cut ? await cutTrials(recordings, files.cut, control) : recordings;
  const testOptions = { ...forTestSet(options), labelFile: files.testLabels, like: data, ...control };
  const test = files.test.length > 0 ? await load(files.test, testOptions) : undefined;
  return { files, name: nameOf(files.data), data, recordings, test, summary: await inspect(data, control) };
}

/** A browser blocks while it first asks the system for a file's size, so a folder of thousands would freeze the page. */
async function measureGently(files: File[]): Promise<void> {
  for (const [i, file] of files.entries()) {
    void file.size;
    if (i % 100 === 99) await pause();
  }
}

/** One sequence of the data or, numbered on from it, of the test set. */
export function locate({ data, test }: Loaded, index: number): [Dataset, number] {
  return test && index >= data.length ? [test, index - data.length] : [data, index];
}
