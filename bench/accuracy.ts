// The default model's accuracy, and what its options are for:
//
//   ./build.sh bench accuracy [--validation] [--sets=A,B] [default|peers|archive|tune|people|changes|new|anchor|spikes|labels ...]

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { evaluate, type FitOptions, fit, fromArrays, load } from "seqlens";
import { header, loadWorkload, native, percent, python, row, runParts } from "./harness.js";
import { columnMeans, fitOn, overSeeds, sets, smallSplitOf, splitOf, table } from "./sets.js";
import { binned, spikes } from "./simulated.js";
import {
  accuracyOf,
  arraysOf,
  fewLabels,
  moved,
  only,
  Random,
  type Sequences,
  withIdle,
  withOffsets,
  withOutliers,
} from "./spoil.js";

const published: FitOptions = { method: "ltlda", calibrate: false };

async function accuracy(train: Sequences, test: Sequences, options: FitOptions = {}): Promise<number> {
  return accuracyOf(await fitOn(train, options), await fromArrays(test));
}

function errors(columns: Record<string, FitOptions>) {
  return table("Test error, %", Object.keys(columns), async (set) => {
    const [train, test] = await splitOf(set);
    const found = [];
    for (const options of Object.values(columns)) found.push(1 - (await accuracyOf(await fitOn(train, options), test)));
    return found;
  });
}

async function peers() {
  const aeon = native("aeon");
  await table("Test error, %", ["MiniRocket", "MultiRocket"], async (set) => {
    const error = async (kind: string) => 1 - Number((await aeon.side("rocket", set, { kind })()).accuracy);
    return [await error("minirocket"), await error("multirocket")];
  });
  aeon.close();
}

/** The sets of one channel that come with aeon, beside the published results that come with it too. */
async function archive() {
  const locate = "import importlib.util as u; print(u.find_spec('aeon').submodule_search_locations[0], end='')";
  const aeon = execFileSync(python("aeon"), ["-c", locate], { encoding: "utf8" });
  const results = readFileSync(`${aeon}/benchmarking/example_results/classification/accuracy/HC2_accuracy.csv`, "utf8");
  header("Test error on one channel, %", "Set", "ltlda", "Default", "HIVE-COTE 2");
  const all: number[][] = [];
  for (const set of ["ACSF1", "ArrowHead", "GunPoint", "ItalyPowerDemand", "OSULeaf"]) {
    const part = (name: string) => load(`${aeon}/datasets/data/${set}/${set}_${name}.ts`);
    const [train, test] = [await part("TRAIN"), await part("TEST")];
    const found = [];
    for (const options of [published, {}]) found.push(1 - (await accuracyOf(await fit(train, options), test)));
    // The first of a row's resamples is the archive's own split.
    found.push(1 - Number(new RegExp(`^${set},([^,]+)`, "m").exec(results)?.[1]));
    all.push(found);
    row(set, ...found.map(percent));
  }
  row("mean", ...columnMeans(all).map(percent));
}

async function people() {
  const all = await fromArrays(arraysOf(await loadWorkload("msr", "TRAIN"), await loadWorkload("msr", "TEST")));
  header("msr, leaving one subject out", "Model", "Accuracy, %");
  for (const [name, options] of Object.entries({ ltlda: published, default: {} })) {
    row(name, percent((await evaluate(all, { ...options, leaveOneGroupOut: true })).accuracy));
  }
}

type Spoil = (data: Sequences, random: Random) => Sequences;

/** Each is what the default cannot know, with the option that is made for it. */
const faults: [string, FitOptions, Spoil][] = [
  ["An offset in each recording", { center: true }, (data, random) => withOffsets(data, 2, random)],
  ["Up to 100% of idle time at each end", { trim: true }, (data, random) => withIdle(data, 1, random)],
  ["5% of frames hit by 10 deviations", { robust: true }, (data, random) => withOutliers(data, 0.05, 10, random)],
];

async function changes() {
  header("Mean accuracy over the sets, %", "Training and test data", "Default", "With the option", "`tune`");
  const splits = await Promise.all(sets.map(smallSplitOf));
  for (const [name, option, spoil] of faults) {
    const all: number[][] = [];
    for (const clean of splits) {
      const [train, test] = clean.map((part, seed) => spoil(part, new Random(seed))) as [Sequences, Sequences];
      const found = [];
      for (const options of [{}, option, { tune: true }]) {
        found.push(await accuracy(train, test, { ...options, calibrate: false }));
      }
      all.push(found);
    }
    row(`${name} (\`${Object.keys(option)[0]}\`)`, ...columnMeans(all).map(percent));
  }
}

const newFaults: Record<string, Spoil> = {
  "As recorded": (data) => data,
  "Half the sampling rate, unknown": (data) => ({
    ...data,
    sequences: data.sequences.map((rows) => rows.filter((_, t) => t % 2 === 0)),
  }),
  "Up to 100% of idle time at each end": (data, random) => withIdle(data, 1, random),
};

function newData() {
  return table("Accuracy when only the test data is changed, %", Object.keys(newFaults), async (set) => {
    const [train, test] = await smallSplitOf(set);
    const model = await fitOn(train, { calibrate: false });
    const found = [];
    for (const spoil of Object.values(newFaults)) {
      found.push(await accuracyOf(model, await fromArrays(spoil(test, new Random(1)))));
    }
    return found;
  });
}

async function anchor() {
  const [train, test] = await smallSplitOf("msr");
  header("msr, accuracy in %", "Model", "As recorded", "Each test trial moved and resized");
  for (const [name, options] of Object.entries({ default: {}, anchor: { anchor: true } })) {
    const both = [await accuracy(train, test, options), await accuracy(train, moved(test, new Random(1)), options)];
    row(name, ...both.map(percent));
  }
}

async function noisy() {
  header("Simulated spikes at 1 kHz, accuracy in % over 5 seeds", "Model", "As recorded", "In bins of 20 ms");
  for (const [name, options] of Object.entries({ ltlda: published, default: { calibrate: false } })) {
    const figures = await overSeeds(5, async (seed) => {
      const [train, test] = spikes(new Random(seed));
      return [await accuracy(train, test, options), await accuracy(binned(train, 20), binned(test, 20), options)];
    });
    row(name, ...figures.map(percent));
  }
}

/** Each gives the share of a class's unlabelled sequences to keep, by its place in a shuffle of the classes. */
const mixes: Record<string, (place: number, classes: number) => number> = {
  Even: () => 1,
  "Shares falling tenfold": (place, classes) => 0.1 ** (place / (classes - 1)),
  "Half the classes": (place, classes) => Number(place < classes / 2),
  "One class": (place) => Number(place === 0),
};

function labels() {
  const title = "Accuracy with 2 labels a class, and the gain from each mix of unlabelled sequences, in % over 4 seeds";
  return table(title, ["Labelled alone", ...Object.keys(mixes)], async (set) => {
    const [train, unseen] = await smallSplitOf(set);
    const test = await fromArrays(unseen);
    return overSeeds(4, async (seed) => {
      const random = new Random(seed);
      const [few, classes] = [fewLabels(train, 2, random), random.shuffled([...new Set(train.labels)])];
      const accuracyWith = async (share: (place: number, classes: number) => number) => {
        const kept = (i: number) =>
          random.uniform() < share(classes.indexOf(train.labels?.[i] ?? null), classes.length);
        const mixed = only(few, (i) => few.labels?.[i] !== null || kept(i));
        return accuracyOf(await fitOn(mixed, { calibrate: false }), test);
      };
      const alone = await accuracyWith(() => 0);
      const gains = [];
      for (const share of Object.values(mixes)) gains.push((await accuracyWith(share)) - alone);
      return [alone, ...gains];
    });
  });
}

await runParts({
  default: () => errors({ ltlda: published, Default: {} }),
  peers,
  archive,
  tune: () => errors({ Tuned: { tune: true } }),
  people,
  changes,
  new: newData,
  anchor,
  spikes: noisy,
  labels,
});
