// What the benchmarks share: the Python side, the workloads, and timing side by side.

import { execFileSync, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { type Dataset, fromArrays, load } from "seqlens";

const cache = resolve(".cache");

/** aeon needs an older NumPy, so it gets an environment of its own. */
const environments = {
  baseline: ["python", "numpy", "scipy", "numba", "scikit-learn", "tslearn"],
  aeon: ["python", "aeon", "pandas"],
  laboratory: ["python=3.11", "numpy", "ezc3d", "pyedflib"],
};

/** The path of a Python, installed from conda-forge on first use. */
export function python(name: keyof typeof environments = "baseline"): string {
  const prefix = `${cache}/${name}`;
  if (!existsSync(`${prefix}/bin/python`)) {
    execFileSync("micromamba", ["create", "-qy", "-p", prefix, "-c", "conda-forge", ...environments[name]], {
      stdio: ["ignore", 2, 2],
    });
  }
  return `${prefix}/bin/python`;
}

/** One thread, and OpenBLAS left to choose its best kernel. */
export const nativeEnv = {
  ...process.env,
  OMP_NUM_THREADS: "1",
  OPENBLAS_NUM_THREADS: "1",
  NUMBA_NUM_THREADS: "1",
  OPENBLAS_CORETYPE: undefined,
  OPENBLAS_L2_SIZE: undefined,
};

/** The path of a workload's files, without `_TRAIN.npz` or `_TEST.npz`. They are written on first use. */
export function workload(name: string): string {
  const prefix = `${cache}/sets/${name}`;
  if (!existsSync(`${prefix}_TEST.npz`)) {
    execFileSync(python(), ["bench/python/workloads.py", `${cache}/sets`, name], { stdio: "inherit" });
  }
  return prefix;
}

export function loadWorkload(name: string, part: "TRAIN" | "TEST"): Promise<Dataset> {
  return load(`${workload(name)}_${part}.npz`);
}

/** All of a dataset's frames, end to end. */
export function framesOf(data: Dataset): Float64Array {
  const frames = new Float64Array(data.lengths.reduce((sum, length) => sum + length, 0) * data.channels.length);
  for (let i = 0, at = 0; i < data.length; i++) {
    const sequence = data.sequence(i);
    frames.set(sequence, at);
    at += sequence.length;
  }
  return frames;
}

/** Returns a function that makes a new copy of a dataset. No worker has it cached, so timings include sending it. */
export function copier(data: Dataset): () => Promise<Dataset> {
  const sequences = framesOf(data);
  return () => fromArrays({ sequences, lengths: data.lengths, labels: data.labels, groups: data.groups });
}

export interface Timing {
  seconds: number;
  [result: string]: number;
}

/** One of the implementations being compared: it runs once, and returns its own timing. */
export type Side = () => Promise<Timing>;

/** A running script of bench/python, which answers each line of JSON with a timing. */
export function native(environment?: keyof typeof environments, script = "serve") {
  const child = spawn(python(environment), [`bench/python/${script}.py`], {
    env: nativeEnv,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  const ask =
    (request: object): Side =>
    async () => {
      child.stdin.write(`${JSON.stringify(request)}\n`);
      return JSON.parse((await answers.next()).value);
    };
  return {
    ask,
    side: (job: string, set: string, options: object = {}) => ask({ job, set: workload(set), ...options }),
    close: () => child.stdin.end(),
  };
}

export async function timed(work: () => unknown): Promise<Timing> {
  const begin = performance.now();
  const results = await work();
  return { ...(results as object), seconds: (performance.now() - begin) / 1000 };
}

/** Warms up each side, runs them in turn, and returns for each the run that took the median time. */
export async function sideBySide<Sides extends Side[]>(...sides: Sides): Promise<{ [K in keyof Sides]: Timing }> {
  let slowest = 0;
  for (const side of sides) {
    // V8 optimises in the background for about a second, which slows the calls. So warm up by time, not by count.
    let last = await side();
    for (let spent = 0; spent < 2; ) {
      last = await side();
      spent += last.seconds;
    }
    slowest = Math.max(slowest, last.seconds);
  }
  const runs = sides.map((): Timing[] => []);
  const rounds = slowest < 0.2 ? 15 : 5;
  for (let round = 0; round < rounds; round++) {
    for (const [i, side] of sides.entries()) runs[i]?.push(await side());
  }
  return runs.map((all) => all.sort((a, b) => a.seconds - b.seconds)[rounds >> 1]) as { [K in keyof Sides]: Timing };
}

/** Runs the current benchmark again in a new process, with the flag `--JOB`, and returns the JSON that it prints. */
export function inNewProcess<Result>(job: string, ...args: string[]): Result {
  const output = execFileSync(process.execPath, [process.argv[1] as string, `--${job}`, ...args], { encoding: "utf8" });
  return JSON.parse(output);
}

/** Runs the parts that the command line names, or all. */
export async function runParts(parts: Record<string, () => unknown>): Promise<void> {
  const named = process.argv.slice(2).filter((arg) => !arg.startsWith("--"));
  const unknown = named.find((name) => !(name in parts));
  if (unknown) throw new Error(`there is no part ${unknown}; choose from ${Object.keys(parts).join(", ")}`);
  for (const name of named.length > 0 ? named : Object.keys(parts)) await parts[name]?.();
}

export function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

export function milliseconds(seconds: number): string {
  return `${Number((1000 * seconds).toPrecision(3))} ms`;
}

export function times(ratio: number): string {
  return `${ratio.toPrecision(3)}x`;
}

/** Prints a row of a Markdown table, so that results can go into the docs as they are. */
export function row(...cells: (string | number)[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

export function header(title: string, ...cells: string[]): void {
  console.log(`\n${title}\n`);
  row(...cells);
  row(...cells.map(() => "---"));
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function percent(share: number): string {
  return (100 * share).toFixed(1);
}

/** Times work on a dataset that no worker has seen. */
export function onFresh(fresh: () => Promise<Dataset>, work: (data: Dataset) => Promise<unknown>): Side {
  return async () => {
    const data = await fresh();
    return timed(() => work(data));
  };
}

/** Prints the header for the rows of `against`. */
export function contestHeader(title: string): void {
  header(title, "Job", "seqlens", "Against", "Its time", "Ratio");
}

/** Prints a row for each peer. Where the sides report an accuracy, they must agree. */
export async function against(job: string, ours: Side, peers: Record<string, Side>): Promise<void> {
  const [mine, ...theirs] = await sideBySide(ours, ...Object.values(peers));
  for (const [i, peer] of theirs.entries()) {
    if (Math.abs((peer.accuracy ?? 0) - (mine.accuracy ?? 0)) > 0.002) throw new Error(`${job}: the accuracies differ`);
    row(
      job,
      milliseconds(mine.seconds),
      String(Object.keys(peers)[i]),
      milliseconds(peer.seconds),
      times(peer.seconds / mine.seconds),
    );
  }
}
