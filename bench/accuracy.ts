// Tuning, robustness, few labels and confidence, on the eight public sets:
//
//   ./build.sh bench accuracy [--validation] [--sets=A,B] [tune|speed|people|trim|rate|robust|labels|confidence ...]
//
// --validation halves each training split and leaves the test split alone. Design with that.

import { type Dataset, evaluate, type FitOptions, fit, fromArrays, init } from "seqlens";
import {
  copier,
  header,
  loadWorkload,
  mean,
  milliseconds,
  native,
  percent,
  row,
  sideBySide,
  timed,
  times,
} from "./harness.js";
import {
  accuracyOf,
  arraysOf,
  fewLabels,
  only,
  Random,
  ranksInClass,
  type Sequences,
  withIdle,
  withOutliers,
} from "./spoil.js";

const args = process.argv.slice(2);
const eight = ["msr", "vowels", "natops", "racket", "epilepsy", "inertial", "characters", "arabic"];
const sets =
  args
    .find((arg) => arg.startsWith("--sets="))
    ?.slice("--sets=".length)
    .split(",") ?? eight;

async function splitOf(set: string): Promise<[Sequences, Dataset]> {
  const train = arraysOf(await loadWorkload(set, "TRAIN"));
  if (!args.includes("--validation")) return [train, await loadWorkload(set, "TEST")];
  const [groups, ranks] = [[...new Set(train.groups)], ranksInClass(train, new Random(1))];
  const trains = (i: number) =>
    (train.groups ? groups.indexOf(train.groups[i] ?? null) : Number(ranks[i]?.rank)) % 2 === 0;
  return [only(train, trains), await fromArrays(only(train, (i) => !trains(i)))];
}

const fitOn = async (train: Sequences, options?: FitOptions) => fit(await fromArrays(train), options);

/** Prints one row of shares a set, and their means. */
async function table(title: string, columns: string[], measure: (set: string) => Promise<number[]>): Promise<void> {
  header(title, "Set", ...columns);
  const all: number[][] = [];
  for (const set of sets) {
    all.push(await measure(set));
    row(set, ...(all.at(-1) ?? []).map(percent));
  }
  row("mean", ...columns.map((_, c) => percent(mean(all.map((values) => Number(values[c]))))));
}

async function tune() {
  const peers = native("aeon");
  const kinds = args.includes("--validation") ? [] : ["minirocket", "multirocket"];
  await table("Test error, %", ["Plain", "Tuned", ...kinds], async (set) => {
    const [train, test] = await splitOf(set);
    const accuracies = [
      await accuracyOf(await fitOn(train), test),
      await accuracyOf(await fitOn(train, { tune: true }), test),
    ];
    for (const kind of kinds) accuracies.push(Number((await peers.side("rocket", set, { kind })()).accuracy));
    return accuracies.map((accuracy) => 1 - accuracy);
  });
  peers.close();
}

async function speed() {
  await init({ workers: 1 });
  const [baseline, peers] = [native(), native("aeon")];
  header("Tuning on one thread", "Set", "Tuning", "In native plain fits", "With prediction", "MultiRocket");
  for (const set of sets) {
    const [fresh, test] = [copier(await loadWorkload(set, "TRAIN")), await loadWorkload(set, "TEST")];
    const ours = async () => {
      const data = await fresh();
      const begin = performance.now();
      const model = await fit(data, { tune: true });
      const tuning = (performance.now() - begin) / 1000;
      return { tuning, seconds: tuning + (await timed(() => model.predict(test).then(() => ({})))).seconds };
    };
    const multichannel = ["msr", "vowels", "natops"].includes(set);
    const others = multichannel ? [peers.side("rocket", set, { kind: "multirocket" })] : [];
    const [tuned, plain, rocket] = await sideBySide(ours, baseline.side("ltlda", set), ...others);
    const tuning = Number(tuned.tuning);
    row(
      set,
      milliseconds(tuning),
      times(tuning / plain.seconds),
      milliseconds(tuned.seconds),
      rocket ? milliseconds(rocket.seconds) : "",
    );
  }
  baseline.close();
  peers.close();
}

async function people() {
  const all = await fromArrays(arraysOf(await loadWorkload("msr", "TRAIN"), await loadWorkload("msr", "TEST")));
  header("msr, leaving one subject out", "Options", "Accuracy, %");
  for (const options of [{}, { center: true }, { tune: true }]) {
    row(
      Object.keys(options)[0] ?? "plain",
      percent((await evaluate(all, { ...options, leaveOneGroupOut: true })).accuracy),
    );
  }
}

/** Accuracy on the test split as it is and spoiled, for each of two models. */
function underChange(title: string, name: string, options: FitOptions, spoil: (test: Sequences) => Sequences) {
  return table(title, ["Plain", "Plain, changed", name, `${name}, changed`], async (set) => {
    const [train, test] = await splitOf(set);
    const [changed, accuracies] = [await fromArrays(spoil(arraysOf(test))), []] as [Dataset, number[]];
    for (const model of [await fitOn(train), await fitOn(train, options)]) {
      accuracies.push(await accuracyOf(model, test), await accuracyOf(model, changed));
    }
    return accuracies;
  });
}

const trim = () =>
  underChange("Accuracy with 25% of idle time at each end", "Trim", { trim: true }, (test) =>
    withIdle(test, 0.25, new Random(1)),
  );

const rate = () =>
  underChange("Accuracy at half the sampling rate", "Velocity", { velocity: true }, (test) => ({
    ...test,
    sequences: test.sequences.map((rows) => rows.filter((_, t) => t % 2 === 0)),
  }));

function robust() {
  const columns = ["Plain", "Plain, hit", "Robust", "Robust, hit"];
  return table("Accuracy with 5% of training frames hit by 10 deviations", columns, async (set) => {
    const [train, test] = await splitOf(set);
    const accuracies = [];
    for (const robust of [false, true]) {
      for (const data of [train, withOutliers(train, 0.05, 10, new Random(1))]) {
        accuracies.push(await accuracyOf(await fitOn(data, { robust }), test));
      }
    }
    return accuracies;
  });
}

function labels() {
  return table(
    "Accuracy with 2 labels a class, over 5 seeds",
    ["Labelled alone", "With unlabelled", "Gain"],
    async (set) => {
      const [train, test] = await splitOf(set);
      const [alone, helped] = [[], []] as [number[], number[]];
      for (let seed = 1; seed <= 5; seed++) {
        const few = await fromArrays(fewLabels(train, 2, new Random(seed)));
        alone.push(await accuracyOf(await fit(few, { selfTrain: false }), test));
        helped.push(await accuracyOf(await fit(few), test));
      }
      return [mean(alone), mean(helped), mean(helped) - mean(alone)];
    },
  );
}

/** Expected calibration error, in ten bins of the top probability. */
async function calibrationError(train: Sequences, test: Dataset, options: FitOptions): Promise<number[]> {
  const { labels, probabilities = [], unfamiliar = [] } = await (await fitOn(train, options)).predict(test);
  const gaps = new Float64Array(10);
  for (const [i, top] of probabilities.map((shares) => Math.max(...shares)).entries()) {
    const bin = Math.min(Math.floor(10 * top), 9);
    gaps[bin] = Number(gaps[bin]) + top - Number(labels[i] === test.labels?.[i]);
  }
  return [gaps.reduce((sum, gap) => sum + Math.abs(gap), 0) / labels.length, mean(unfamiliar.map(Number))];
}

/** The mean AUROC and share flagged, leaving out in turn up to four evenly spaced classes. */
async function novelty(train: Sequences, test: Dataset, options: FitOptions): Promise<number[]> {
  const classes = [...new Set(train.labels)];
  const [areas, flagged] = [[], []] as [number[], number[]];
  for (const left of classes.filter((_, c) => c % Math.ceil(classes.length / 4) === 0)) {
    const model = await fitOn(
      only(train, (i) => train.labels?.[i] !== left),
      options,
    );
    const { novelty, unfamiliar = [] } = await model.predict(test);
    const known = novelty.filter((_, i) => test.labels?.[i] !== left);
    const isNew = (_: unknown, i: number) => test.labels?.[i] === left;
    areas.push(mean(novelty.filter(isNew).map((value) => mean(known.map((other) => Number(value > other))))));
    flagged.push(mean(unfamiliar.filter(isNew).map(Number)));
  }
  return [mean(areas), mean(flagged)];
}

async function confidence() {
  for (const options of [{}, { tune: true }]) {
    const columns = ["Calibration error", "Known classes flagged", "New class, AUROC", "New class flagged"];
    await table(`Confidence in %, ${options.tune ? "tuned" : "plain"}`, columns, async (set) => {
      const [train, test] = await splitOf(set);
      return [...(await calibrationError(train, test, options)), ...(await novelty(train, test, options))];
    });
  }
}

const parts = { tune, people, trim, rate, robust, labels, confidence, speed };
const chosen = args.filter((arg) => arg in parts);
for (const [name, part] of Object.entries(parts)) if (chosen.length === 0 || chosen.includes(name)) await part();
