// The eight public sets, as the accuracy benchmarks take them from the command line:
//
//   --sets=A,B     only these
//   --validation   halve each training split and leave the test split alone. Design with that.

import { type Dataset, type FitOptions, fit, fromArrays } from "seqlens";
import { header, loadWorkload, mean, percent, row } from "./harness.js";
import { arraysOf, only, Random, ranksInClass, type Sequences } from "./spoil.js";

const args = process.argv.slice(2);
const eight = ["msr", "vowels", "natops", "racket", "epilepsy", "inertial", "characters", "arabic"];

export const validating = args.includes("--validation");
export const sets =
  args
    .find((arg) => arg.startsWith("--sets="))
    ?.slice("--sets=".length)
    .split(",") ?? eight;

/** A set's training sequences and its test set. */
export async function splitOf(set: string): Promise<[Sequences, Dataset]> {
  const train = arraysOf(await loadWorkload(set, "TRAIN"));
  if (!validating) return [train, await loadWorkload(set, "TEST")];
  const [groups, ranks] = [[...new Set(train.groups)], ranksInClass(train, new Random(1))];
  const trains = (i: number) =>
    (train.groups ? groups.indexOf(train.groups[i] ?? null) : Number(ranks[i]?.rank)) % 2 === 0;
  return [only(train, trains), await fromArrays(only(train, (i) => !trains(i)))];
}

/** At most so many sequences of each class, drawn at random. */
export function atMost(data: Sequences, count: number, seed = 1): Sequences {
  const ranks = ranksInClass(data, new Random(seed));
  return only(data, (i) => Number(ranks[i]?.rank) < count);
}

/** [splitOf], thinned to 40 sequences a class, for the benchmarks that fit many times. */
export async function smallSplitOf(set: string): Promise<[Sequences, Sequences]> {
  const [train, test] = await splitOf(set);
  return [atMost(train, 40), atMost(arraysOf(test), 40)];
}

export const fitOn = async (train: Sequences, options?: FitOptions) => fit(await fromArrays(train), options);

/** Prints one row of shares a set, and their means. */
export async function table(title: string, columns: string[], measure: (set: string) => Promise<number[]>) {
  header(title, "Set", ...columns);
  const all: number[][] = [];
  for (const set of sets) {
    all.push(await measure(set));
    row(set, ...(all.at(-1) ?? []).map(percent));
  }
  row("mean", ...columnMeans(all).map(percent));
}

export function columnMeans(rows: number[][]): number[] {
  return (rows[0] ?? []).map((_, c) => mean(rows.map((values) => Number(values[c]))));
}

/** The mean of each figure over the seeds from 1 on. */
export async function overSeeds(seeds: number, measure: (seed: number) => Promise<number[]>): Promise<number[]> {
  const all: number[][] = [];
  for (let seed = 1; seed <= seeds; seed++) all.push(await measure(seed));
  return columnMeans(all);
}
