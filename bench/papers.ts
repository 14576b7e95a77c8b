// The two papers' comparisons: ./build.sh bench papers [ltlda|aglda]

import { type CompareOptions, type Comparison, compare, type FitOptions, fit, fromArrays } from "seqlens";
import { header, loadWorkload, mean, percent, row, runParts } from "./harness.js";
import { accuracyOf, arraysOf, fewLabels, only, Random, ranksInClass, withOutliers } from "./spoil.js";

async function ltlda() {
  const [train, test] = [await loadWorkload("msr192", "TRAIN"), await loadWorkload("msr192", "TEST")];
  // With no classifier of its own, the named method adds no row to those asked for.
  const run = (options: CompareOptions) =>
    compare(train, { test, method: "ltlda", classifier: "none", classifiers: ["dtw", "hmm", "rankpool"], ...options });
  const cell = ({ figures }: Comparison["rows"][number]) => (figures ? percent(figures.accuracy) : "failed");

  const dims = [5, 10, 15, 20, 25, 30, 35];
  const methods = ["none", "lda", "klda", "lsda", "mmsda", "pca", "ltlda"] as const;
  const { rows } = await run({ methods: [...methods], dims });
  header("Fig. 4: accuracy on msr192 by dimensions", "Classifier", "Method", ...dims.map(String));
  for (const classifier of ["dtw", "hmm", "rankpool"]) {
    for (const method of methods) {
      const own = rows.filter((found) => found.method === method && found.classifier === classifier);
      row(classifier, method, ...dims.map((_, i) => cell(own[i] ?? (own[0] as (typeof own)[number]))));
    }
  }

  const sweeps = [
    ["Fig. 1a", "stages", [3, 6, 9, 12, 15, 18, 21]],
    ["Fig. 1b", "warp", [1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5]],
  ] as const;
  for (const [figure, sweep, values] of sweeps) {
    const swept = (await run({ sweep, values: [...values], classifiers: ["rankpool", "stages"] })).rows;
    header(`${figure}: LT-LDA by ${sweep}`, sweep, ...values.map(String));
    const of = (classifier: string) => swept.filter((found) => found.classifier === classifier);
    row("rankpool accuracy", ...of("rankpool").map(cell));
    row("rankpool MAP", ...of("rankpool").map(({ figures }) => percent(figures?.meanAveragePrecision ?? 0)));
    row("stages accuracy", ...of("stages").map(cell));
  }

  const alignments = ["original", "joint"];
  const aligned = (
    await run({ sweep: "alignment", values: alignments, dims, classifiers: ["rankpool", "dtw", "stages"] })
  ).rows;
  header("Fig. 2: joint against initial alignment, by dimensions", "Classifier", "Alignment", ...dims.map(String));
  for (const classifier of ["rankpool", "dtw", "stages"]) {
    for (const value of alignments) {
      row(
        classifier,
        value,
        ...aligned.filter((found) => found.classifier === classifier && found.value === value).map(cell),
      );
    }
  }
}

/** LDA's ridge is relative to the total variance, the others' to the variance within classes; SDA without its graph bridges that. */
const contenders: Record<string, FitOptions> = {
  LDA: { method: "lda", ridge: 0.5 },
  "SDA, gamma 0": { method: "sda", gamma: 0 },
  SDA: { method: "sda" },
  RGLDA: { method: "rglda" },
  "AGLDA, refine 0": { method: "aglda", refine: 0 },
  AGLDA: { method: "aglda" },
};

/** Half of each class trains, with 4 labels. Every method gets the same channels, standardised on all that half. */
async function trial(set: string, seed: number, outliers: number): Promise<number[]> {
  const random = new Random(seed);
  const all = arraysOf(await loadWorkload(set, "TRAIN"), await loadWorkload(set, "TEST"));
  const trains = ranksInClass(all, random).map(({ rank, of }) => rank < of / 2);
  const train = await fromArrays(
    withOutliers(
      fewLabels(
        only(all, (i) => Boolean(trains[i])),
        4,
        random,
      ),
      outliers,
      5,
      random,
    ),
  );
  const scaler = await fit(train, { method: "none", classifier: "none" });
  const [known, unseen] = [
    await scaler.transform(train),
    await scaler.transform(await fromArrays(only(all, (i) => !trains[i]))),
  ];
  const accuracies = Object.values(contenders).map(async (options) =>
    accuracyOf(await fit(known, { ...options, scale: false, classifier: "knn" }), unseen),
  );
  return Promise.all(accuracies);
}

async function aglda() {
  const columnMeans = (rows: number[][]) =>
    Object.keys(contenders).map((_, c) => mean(rows.map((values) => Number(values[c]))));
  header(
    "1-nearest-neighbour accuracy with 4 labels a class, over 10 seeds",
    "Set",
    "Outliers",
    ...Object.keys(contenders),
  );
  for (const outliers of [0, 0.1]) {
    const bySet = [];
    for (const set of ["coil20", "isolet", "postures"]) {
      const bySeed = [];
      for (let seed = 1; seed <= 10; seed++) bySeed.push(await trial(set, seed, outliers));
      bySet.push(columnMeans(bySeed));
      row(set, `${100 * outliers}%`, ...columnMeans(bySeed).map(percent));
    }
    row("mean", `${100 * outliers}%`, ...columnMeans(bySet).map(percent));
  }
}

await runParts({ ltlda, aglda });
