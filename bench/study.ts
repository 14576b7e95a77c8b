// The cost of the studies: ./build.sh bench study [explain | differences | memory]...

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type Dataset, differences, evaluate, explain, exportData, fromArrays, init } from "seqlens";
import {
  framesOf,
  header,
  inNewProcess,
  loadWorkload,
  milliseconds,
  native,
  onFresh,
  row,
  runParts,
  sideBySide,
  timed,
  times,
} from "./harness.js";
import { Random } from "./spoil.js";

const folder = resolve(".cache/study");

interface Shape {
  sequences: number;
  frames: number;
  channels: number;
  classes: number;
  /** How many people the sequences are dealt to. By default there are no groups. */
  people?: number;
}

/** Three channels make a sensor. */
const sensorNames = (channels: number) =>
  Array.from({ length: channels }, (_, j) => `s${Math.floor(j / 3) + 1}_${"xyz"[j % 3]}`);

/** Noisy waves. Each class adds a bump of its own size to every fifth channel. */
function simulate({ sequences, frames, channels, classes, people }: Shape) {
  const random = new Random(1);
  const bumps = Array.from({ length: classes * channels }, (_, k) => ((k % channels) % 5 ? 0 : random.gaussian()));
  const labels = Array.from({ length: sequences }, (_, i) => i % classes);
  const values = new Float64Array(sequences * frames * channels);
  let at = 0;
  for (const label of labels) {
    for (let t = 0; t < frames; t++) {
      const share = t / frames;
      const bump = Math.exp(-50 * (share - 0.6) ** 2);
      for (let j = 0; j < channels; j++)
        values[at++] = Math.sin(6 * share + j) + bump * Number(bumps[label * channels + j]) + 0.3 * random.gaussian();
    }
  }
  const groups = people ? labels.map((_, i) => Math.floor(i / classes) % people) : undefined;
  return { sequences: values, lengths: Array(sequences).fill(frames), labels, groups, channels: sensorNames(channels) };
}

async function saved(name: string, data: Dataset): Promise<string> {
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/${name}.npz`, await exportData(data, "npz"));
  return `${folder}/${name}.npz`;
}

async function explaining(): Promise<void> {
  const msr = await loadWorkload("msr", "TRAIN");
  const sets = {
    "msr's training part": {
      sequences: framesOf(msr),
      lengths: msr.lengths,
      labels: msr.labels,
      groups: msr.groups,
      channels: sensorNames(60),
    },
    "2 classes, 80 trials": simulate({ sequences: 80, frames: 40, channels: 60, classes: 2, people: 10 }),
    "10 classes, 100 trials": simulate({ sequences: 100, frames: 20, channels: 60, classes: 10 }),
  };
  header("explain with 20 sensors", "Data", "Timed", "evaluate", "explain", "In evaluations");
  for (const [name, arrays] of Object.entries(sets)) {
    const fresh = () => fromArrays(arrays);
    const file = await saved("sensors", await fresh());
    const command = (job: string) => () =>
      timed(() => void execFileSync(process.execPath, ["dist/cli.js", job, file], { stdio: "ignore" }));
    const ways = {
      "warm, one thread": [evaluate, explain].map((job) => onFresh(fresh, async (data) => void (await job(data)))),
      "whole command": ["evaluate", "explain"].map(command),
    };
    for (const [way, sides] of Object.entries(ways)) {
      const [once = 0, all = 0] = (await sideBySide(...sides)).map(({ seconds }) => seconds);
      row(name, way, milliseconds(once), milliseconds(all), (all / once).toFixed(1));
    }
  }
}

async function permuting(): Promise<void> {
  const arrays = simulate({ sequences: 200, frames: 101, channels: 60, classes: 2 });
  const fresh = () => fromArrays(arrays);
  await saved("curves_TRAIN", await fresh());
  await saved("curves_TEST", await fresh());
  const python = native();
  const permutations = 1000;
  const titles = ["Design", "seqlens", "With `timing: false`", "SciPy", "Ratio", "With `timing: false`", "Thresholds"];
  header("differences on 200 trials of 60 channels, with 1,000 permutations", ...titles);
  for (const paired of [false, true]) {
    const ours = (timing: boolean) =>
      onFresh(fresh, async (data) => {
        const { threshold, spans } = await differences(data, { permutations, paired, timing });
        return { threshold, largest: Math.abs(Number(spans[0]?.t)) };
      });
    const scipy = python.ask({ job: "scipy_permutations", set: `${folder}/curves`, permutations, paired });
    const [whole, bare, theirs] = await sideBySide(ours(true), ours(false), scipy);
    if (!(Math.abs(Number(whole.largest) / Number(theirs.largest) - 1) < 1e-6))
      throw new Error("the largest t differs");
    row(
      paired ? "paired" : "two groups",
      ...[whole, bare, theirs].map(({ seconds }) => milliseconds(seconds)),
      ...[whole, bare].map(({ seconds }) => times(theirs.seconds / seconds)),
      [whole, theirs].map(({ threshold }) => threshold?.toFixed(2)).join(" and "),
    );
  }
  python.close();
}

interface Usage {
  seconds: number;
  peakBytes: number;
  /** The longest time without a report of progress, in seconds. */
  silence: number;
  refusal?: string;
}

async function measure(shape: Shape): Promise<Usage> {
  await evaluate(await fromArrays(simulate({ sequences: 40, frames: 16, channels: 6, classes: 2 })));
  await setTimeout(2000); // Let V8 finish optimising, so that its memory is not counted as the job's.
  const idle = process.memoryUsage.rss();
  const data = await fromArrays(simulate(shape));
  const marks = [performance.now()];
  const onProgress = () => void marks.push(performance.now());
  const refusal = await evaluate(data, { onProgress }).then(
    () => undefined,
    (error) => error.code,
  );
  onProgress();
  const gaps = marks.slice(1).map((mark, i) => (mark - Number(marks[i])) / 1000);
  return {
    seconds: gaps.reduce((sum, gap) => sum + gap),
    peakBytes: 1024 * process.resourceUsage().maxRSS - idle,
    silence: gaps.reduce((longest, gap) => Math.max(longest, gap)),
    refusal,
  };
}

const usage = (shape: Shape) => inNewProcess<Usage>("measure", JSON.stringify(shape));
const megabytes = (bytes: number) => `${Math.round(bytes / 1e6)} MB`;
const named = ({ sequences, frames, channels, classes }: Shape) =>
  `${sequences} x ${frames} x ${channels}, ${classes} classes`;

function holding(): void {
  const titles = ["Sequences x frames x channels", "Data and scores", "Peak", "Ratio", "Time", "Longest silence"];
  header("evaluate's peak memory above idle", ...titles);
  for (const [sequences, classes] of [
    [10_000, 1000],
    [50_000, 1000],
    [100_000, 4000],
  ] as const) {
    const shape = { sequences, frames: 16, channels: 8, classes };
    const { peakBytes, seconds, silence, refusal } = usage(shape);
    const bytes = 8 * sequences * (shape.frames * shape.channels + classes);
    const ratio = refusal ? `refused: ${refusal}` : times(peakBytes / bytes);
    row(named(shape), megabytes(bytes), megabytes(peakBytes), ratio, milliseconds(seconds), milliseconds(silence));
  }
}

await init({ workers: 1 });
const [flag, shape] = process.argv.slice(2);
if (flag === "--measure") console.log(JSON.stringify(await measure(JSON.parse(String(shape)))));
else await runParts({ explain: explaining, differences: permuting, memory: holding });
