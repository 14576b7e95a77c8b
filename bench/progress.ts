// The longest time for which a job reports no progress: ./build.sh bench progress [WORD...]

import {
  type Control,
  compare,
  type Dataset,
  differences,
  evaluate,
  explain,
  exportData,
  type FitOptions,
  fit,
  fromArrays,
  init,
  inspect,
  load,
  view,
} from "seqlens";
import { header, milliseconds, row } from "./harness.js";
import { type Shape, waves } from "./simulated.js";

const shapes = {
  long: { sequences: 4, frames: 30_000, channels: 3, classes: 2 },
  many: { sequences: 20_000, frames: 40, channels: 20 },
  wide: { sequences: 100, frames: 50, channels: 2000 },
  classes: { sequences: 3000, frames: 20, channels: 20, classes: 300 },
  vectors: { sequences: 10_000, frames: 1, channels: 256, labelEvery: 10 },
} satisfies Record<string, Shape>;

type Job = (data: Dataset, control: Control) => Promise<unknown>;

const fitAndUse =
  (options: FitOptions): Job =>
  async (data, control) => {
    const model = await fit(data, { ...options, ...control });
    await model.predict(data, control);
    await model.transform(data, { stages: true, ...control });
    await view(model, data, control);
  };

const saveAndLoad: Job = async (data, control) => {
  const bytes = await exportData(data, "csv", control);
  await inspect(await load({ name: "study.csv", bytes }, control), control);
};

const jobs: [keyof typeof shapes, string, Job][] = [
  ["long", "dtw", fitAndUse({ method: "ltlda", classifier: "dtw", calibrate: false })],
  ["long", "hmm", fitAndUse({ method: "lsda", classifier: "hmm", calibrate: false })],
  ["long", "default", fitAndUse({})],
  ["many", "default", fitAndUse({})],
  ["many", "rankpool", fitAndUse({ method: "klda", classifier: "rankpool", calibrate: false })],
  ["many", "export, load and inspect", saveAndLoad],
  ["many", "evaluate", (data, control) => evaluate(data, { folds: 2, ...control })],
  ["many", "compare", (data, control) => compare(data, { methods: ["pca"], classifiers: ["stages"], ...control })],
  ["many", "explain", (data, control) => explain(data, { folds: 2, ...control })],
  ["many", "differences", (data, control) => differences(data, { between: ["0", "1"], ...control })],
  ["classes", "differences", differences],
  ["wide", "default", fitAndUse({})],
  ["wide", "ltlda", fitAndUse({ method: "ltlda", calibrate: false })],
  ["wide", "pca", fitAndUse({ method: "pca", calibrate: false })],
  ["wide", "mmsda", fitAndUse({ method: "mmsda", calibrate: false })],
  ["vectors", "default", fitAndUse({})],
  ["vectors", "rglda", fitAndUse({ method: "rglda", calibrate: false })],
];

await init({ workers: 1 });
header("The longest silence, on simulated data", "Data", "Job", "Whole", "Longest silence", "Ending at");
const words = process.argv.slice(2);
for (const [shape, name, job] of jobs.filter((job) => words.every((word) => job.includes(word)))) {
  const data = await fromArrays(waves(shapes[shape]));
  const begin = performance.now();
  let last = begin;
  let longest = { seconds: 0, fraction: 0 };
  await job(data, {
    onProgress({ fraction }) {
      const seconds = (performance.now() - last) / 1000;
      if (seconds > longest.seconds) longest = { seconds, fraction };
      last = performance.now();
    },
  });
  row(shape, name, milliseconds((last - begin) / 1000), milliseconds(longest.seconds), longest.fraction.toFixed(3));
}
