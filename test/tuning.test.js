// Fits that take several rounds of tasks, through the library and its workers. Their logic is tested in Go.

import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate, fit, fromArrays, init, loadModel } from "seqlens";
import { accuracyOf, curves, gaussian, mapFrames } from "./support.js";

const fitOn = async (arrays, options) => fit(await fromArrays(arrays), options);
const scoreOn = async (model, arrays) => accuracyOf(model, await fromArrays(arrays));

test("a robust fit's findings reach the program, and stay out of the file", async () => {
  const spoiled = mapFrames(curves({ frames: 60, noise: 0.1, each: 12 }), (row, t, i) =>
    i === 1 && t === 10 ? row.with(0, row[0] + 9) : row,
  );
  const model = await fitOn({ ...spoiled, labels: spoiled.labels.with(4, "c0") }, { robust: true });
  const { distrusted, mislabelled } = model.findings;
  assert.deepEqual(
    [distrusted.map(({ id, frames }) => [id, frames]), mislabelled.map(({ id, predicted }) => [id, predicted])],
    [[["2", [10]]], [["5", "c1"]]],
  );
  assert.ok(!JSON.stringify(model).includes("distrusted"));
});

/** Classes that differ only in how fast they shake, which no template can hold. */
function shaking(seed) {
  const random = gaussian(seed);
  const labels = Array.from({ length: 36 }, (_, i) => i % 3);
  const shake = (label, phase) =>
    Array.from({ length: 100 }, (_, t) => [Math.sin(phase + t * [0.6, 0.9, 1.4][label]) + 0.1 * random(), random()]);
  return { sequences: labels.map((label) => shake(label, 100 * random())), labels };
}

test("tune finds what the plain model cannot, shows what it tried, and keeps given options", async () => {
  const model = await fitOn(shaking(1), { tune: true, stages: 5 });
  assert.equal(await scoreOn(model, shaking(2)), 1);
  assert.ok((await scoreOn(await fitOn(shaking(1), { method: "ltlda" }), shaking(2))) < 0.7);
  assert.ok(model.tuning.length > 3 && model.tuning.every(({ options }) => options.stages === 5));
  const [chosen, ...others] = model.tuning.filter((attempt) => attempt.chosen);
  assert.deepEqual([others, { ...model.options, ...chosen.options }], [[], model.options]);
  assert.deepEqual([model.calibrated, model.keepsRecordings], [true, false]);

  const [again, data] = [await loadModel(JSON.stringify(model)), await fromArrays(shaking(2))];
  assert.deepEqual([again.tuning, await again.predict(data)], [model.tuning, await model.predict(data)]);
});

test("tune centres when people differ by an offset, whatever the number of workers", async () => {
  const random = gaussian(3);
  const arrays = curves({ each: 12, noise: 0.7, channels: 30 });
  const offsets = Object.fromEntries(
    arrays.groups.map((group) => [group, Array.from({ length: 30 }, () => 8 * random())]),
  );
  const people = mapFrames(arrays, (row, _, i) => row.map((value, j) => value + offsets[arrays.groups[i]][j]));
  const files = [];
  for (const workers of [1, 2]) {
    await init({ workers });
    files.push(JSON.stringify(await fitOn(people, { tune: true })));
  }
  assert.equal(files[0], files[1]);
  assert.equal(JSON.parse(files[0]).model.options.center, true);
});

test("tuning inside evaluate is nested: it equals tuning on the fold's training data, and noise stays at chance", async () => {
  const noise = curves({ each: 16, frames: 10, noise: 1000 });
  const report = await evaluate(await fromArrays(noise), { tune: true, leaveOneGroupOut: true });
  assert.ok(report.accuracy < 0.55 && report.tuned.length === 4);
  const part = (held) =>
    Object.fromEntries(
      Object.entries(noise).map(([key, list]) => [key, list.filter((_, i) => (noise.groups[i] === "s0") === held)]),
    );
  const { scores } = await (await fitOn(part(false), { tune: true })).predict(await fromArrays(part(true)));
  assert.deepEqual(
    report.predictions.filter(({ group }) => group === "s0").map((verdict) => verdict.scores),
    scores,
  );
});
