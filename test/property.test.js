// Tiny, degenerate data with options at random: the result is finite, or the error names a cause.

import assert from "node:assert/strict";
import { test } from "node:test";
import { describe, evaluate, explain, fit, fromArrays, loadModel, view } from "seqlens";
import { gaussian } from "./support.js";

const normal = gaussian(1);
const below = (n) => Math.floor(Math.abs(normal()) * 1e6) % n;
const oneOf = (list) => list[below(list.length)];
const times = (length, make) => Array.from({ length }, (_, i) => make(i));

const specs = (await describe()).options.fit;
const valuesOf = ({ kind, choices, min }) =>
  choices ?? (kind === "boolean" ? [true, false] : [min, Math.max(min, 1), 17]);

function maker() {
  const [count, channels, longest, classes] = [1 + below(14), 1 + below(5), oneOf([1, 2, 3, 9, 30]), 1 + below(4)];
  const scale = oneOf([1, 1, 1e-30, 1e95]);
  const value = oneOf([
    normal,
    () => below(2),
    (i) => i % classes,
    (_, t) => t,
    () => (below(20) ? 0 : 100 * normal()),
  ]);
  return () =>
    fromArrays({
      sequences: times(count, (i) => times(1 + below(longest), (t) => times(channels, () => scale * value(i, t)))),
      labels: times(count, (i) => (below(7) ? i % classes : null)),
      groups: below(2) ? times(count, () => below(4) || null) : undefined,
    });
}

async function useModel(data, fresh, options) {
  const model = await loadModel(JSON.stringify(await fit(data, options)));
  return [
    (await model.transform(fresh, { stages: true })).toArrays(),
    await view(model, data),
    await model.predict(fresh),
  ];
}

const jobs = [
  useModel,
  (data, _, options) => evaluate(data, options),
  (data, test, options) => explain(data, { ...options, test }),
];

test("no input gives NaN or an internal error", async () => {
  let finished = 0;
  for (let round = 0; round < 400; round++) {
    const make = maker();
    const chosen = specs.filter(({ choices }) => below(choices ? 2 : 6) === 0);
    const options = Object.fromEntries(chosen.map((spec) => [spec.name, oneOf(valuesOf(spec))]));
    const context = `round ${round}, ${JSON.stringify(options)}`;
    try {
      JSON.stringify(await oneOf(jobs)(await make(), await make(), options), (key, value) => {
        assert.ok(typeof value !== "number" || Number.isFinite(value), `${key} is ${value}`);
        return value;
      });
      finished++;
    } catch (error) {
      assert.ok(["bad-data", "bad-option"].includes(error.code), `${context}: ${error.message}`);
    }
  }
  assert.ok(finished > 100, `only ${finished} jobs ran to their end`);
});
