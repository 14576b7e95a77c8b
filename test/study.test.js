import assert from "node:assert/strict";
import { test } from "node:test";
import { crc32 } from "node:zlib";
import { compare, evaluate, explain, fit, fromArrays, init } from "seqlens";
import { curves, gaussian, needsData } from "./support.js";
import { workloads } from "./workloads.js";

const base = curves({ noise: 1.2 });
const data = await fromArrays(base);
const subset = (arrays, keep) =>
  fromArrays(Object.fromEntries(Object.entries(arrays).map(([key, list]) => [key, list.filter((_, i) => keep(i))])));

test("a fold's predictions are those of a model that never saw it", async () => {
  const { predictions, perGroup } = await evaluate(data, { leaveOneGroupOut: true, method: "pca", dims: 2 });
  assert.deepEqual(
    perGroup.map(({ group }) => group),
    ["s0", "s1", "s2", "s3"],
  );
  const model = await fit(await subset(base, (i) => base.groups[i] !== "s2"), { method: "pca", dims: 2 });
  const { scores } = await model.predict(await subset(base, (i) => base.groups[i] === "s2"));
  assert.deepEqual(
    predictions.filter(({ group }) => group === "s2").map((verdict) => verdict.scores),
    scores,
  );
});

test("the scores and the confusion matrix are whole, also where they are too large to copy at once", async () => {
  const random = gaussian(3);
  const labels = Array.from({ length: 3 * 600 }, (_, i) => i % 600);
  const sequences = labels.map((label) => [[label % 25, Math.floor(label / 25)].map((at) => at + 0.1 * random())]);
  const report = await evaluate(await fromArrays({ sequences, labels }), { method: "lda", folds: 3 });
  const { classes, predictions, confusion } = JSON.parse(JSON.stringify(report));
  assert.ok(report.beatsChance && classes.length * predictions.length > 1e6);
  for (const { scores, predicted } of predictions)
    assert.equal(classes[scores.indexOf(Math.max(...scores))], predicted);
  assert.equal(report.predictions[0].scores, report.predictions[0].scores);
  const counted = classes.map(() => classes.map(() => 0));
  for (const { label, predicted } of predictions) counted[classes.indexOf(label)][classes.indexOf(predicted)]++;
  assert.deepEqual(confusion, counted);
});

test("conflicting or impossible splits are errors", async () => {
  await assert.rejects(evaluate(data, { test: data, folds: 3 }), { code: "bad-option" });
  await assert.rejects(
    evaluate(await fromArrays({ ...base, groups: undefined }), { leaveOneGroupOut: true }),
    /two groups/,
  );
  await assert.rejects(evaluate(await fromArrays({ sequences: base.sequences })), /needs labels/);
});

test("the number of workers changes no result", async () => {
  const reports = [];
  for (const workers of [1, 3]) {
    await init({ workers });
    const comparison = await compare(data, { methods: ["klda", "rglda"], classifiers: ["rankpool"] });
    reports.push([comparison, await explain(data)]);
  }
  assert.deepEqual(reports[0], reports[1]);
});

const channels = ["hip_x", "hip_y", "knee_x", "knee_y", "wrist_x", "wrist_y"];

/** Two classes that differ only by `effect`, at the knee, in the third quarter of the movement. */
function planted(effect, seed, count = 80) {
  const random = gaussian(seed);
  const labels = Array.from({ length: count }, (_, i) => i % 2);
  const value = (label, t, j) => Math.sin(t / 5 + j) + random() + (j === 2 && t >= 16 && t < 24 ? effect * label : 0);
  const sequences = labels.map((label) =>
    Array.from({ length: 32 }, (_, t) => channels.map((_, j) => value(label, t, j))),
  );
  return fromArrays({ sequences, labels, channels, groups: labels.map((_, i) => Math.floor(i / 8)) });
}

test("explain finds a planted sensor and phase", async () => {
  const { sensors, phases } = await explain(await planted(2, 1), { method: "ltlda" });
  assert.deepEqual([sensors[0].name, sensors[0].channels], ["knee", ["knee_x", "knee_y"]]);
  assert.deepEqual(
    sensors.map(({ matters }) => matters),
    [true, false, false],
  );
  assert.ok(sensors[0].alone > 0.9 && sensors[0].loss > 0.25);
  assert.ok(sensors.slice(1).every(({ alone, loss }) => alone < 0.7 && loss < 0.1));
  assert.deepEqual(
    phases[0].parts.filter((part) => part.significant).map((part) => part.from),
    [0.5, 0.625],
  );
});

test("compare puts a model that cannot see the effect behind the user's own", async () => {
  const { rows } = await compare(await planted(3, 1), { methods: ["pca"], classifiers: ["stages"], dims: [1, 6] });
  assert.deepEqual(
    rows.map(({ method, own, behind }) => [method, own, behind]),
    [
      ["pca", false, true],
      ["pca", false, false],
      ["auto", true, false],
    ],
  );
});

// Published figures rest on these folds. Some of the sets have a few copies or overlaps, which must not move them.
test("the public sets keep their folds", needsData, async () => {
  const checksums = {
    msr: 1213921321,
    vowels: 3486541249,
    natops: 128982768,
    racket: 1945049076,
    epilepsy: 2982825504,
    inertial: 3375142201,
    characters: 2993761955,
  };
  for (const [name, checksum] of Object.entries(checksums)) {
    const [training] = await workloads[name]();
    const { predictions } = await evaluate(training, { method: "pca", dims: 1, stages: 1 });
    assert.equal(crc32(predictions.map(({ fold }) => fold).join("")), checksum, name);
  }
});
