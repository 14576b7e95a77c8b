// What must hold for every method with every classifier.

import assert from "node:assert/strict";
import { test } from "node:test";
import { compare, describe, evaluate, fit, fromArrays, loadModel } from "seqlens";
import { accuracyOf, curves, gaussian, mapFrames } from "./support.js";

const { methods, classifiers } = await describe();
const names = (table) => table.map(({ name }) => name);
const base = curves({ each: 6, frames: 14 });
const pick = (arrays, indexes) =>
  Object.fromEntries(Object.entries(arrays).map(([key, list]) => [key, indexes.map((i) => list[i])]));
const all = base.labels.map((_, i) => i);

const awkward = {
  "constant and duplicated channels": mapFrames(base, (row) => [...row, 9.81, 0, row[0]]),
  "more channels than frames": curves({ each: 2, frames: 4, channels: 60 }),
  "two classes": curves({ classes: 2, each: 4 }),
  "a class of one sequence": pick(
    base,
    all.filter((i) => i % 3 !== 2 || i === 2),
  ),
  "one sequence a class": pick(base, [0, 1, 2]),
  "very short sequences": { ...base, sequences: base.sequences.map((rows, i) => rows.slice(4, 5 + (i % 3))) },
  vectors: { ...base, sequences: base.sequences.map((rows) => [rows[4]]) },
  "one vector a class": { sequences: [[[1, 2]], [[3, 1]]], labels: ["a", "b"] },
  "unlabelled sequences": { ...base, labels: base.labels.map((label, i) => (i < 6 ? label : null)) },
  "one channel": mapFrames(base, (row) => [row[0]]),
  "extreme scales": mapFrames(base, (row) => row.map((value, j) => value * [1e-25, 1e25, 1, 1e-60, 1e60][j])),
};

async function outputs(model, data) {
  return [(await model.transform(data)).toArrays().sequences, (await model.predict(data)).scores];
}

for (const method of names(methods)) {
  for (const classifier of names(classifiers)) {
    const options = { method, classifier };

    test(`${method} with ${classifier} learns, repeats itself in any order of input, and survives saving`, async () => {
      const [data, unseen] = [await fromArrays(base), await fromArrays(curves({ frames: 14, seed: 2 }))];
      const model = await fit(data, options);
      assert.ok((await accuracyOf(model, unseen)) > 0.6);
      const shuffled = await fromArrays(
        pick(
          base,
          all.map((i) => (7 * i + 3) % all.length),
        ),
      );
      for (const again of [data, shuffled])
        assert.equal(JSON.stringify(await fit(again, options)), JSON.stringify(model));
      const reloaded = await loadModel(JSON.stringify(model));
      assert.deepEqual(await outputs(reloaded, unseen), await outputs(model, unseen));
      assert.equal(model.keepsRecordings, method === "klda" || ["dtw", "knn"].includes(classifier));
      assert.equal(
        model.notes.some(({ code }) => code === "holds-recordings"),
        model.keepsRecordings,
      );
    });

    test(`${method} with ${classifier} gives finite results on awkward data`, async () => {
      for (const [name, arrays] of Object.entries(awkward)) {
        const data = await fromArrays(arrays);
        for (const scale of [true, false]) {
          const model = await fit(data, { ...options, scale }).catch((error) =>
            assert.fail(`${name}: ${error.message}`),
          );
          const numbers = [model.eigenvalues, model.objective, await outputs(model, data)].flat(
            Number.POSITIVE_INFINITY,
          );
          assert.ok(numbers.every(Number.isFinite), name);
        }
      }
    });
  }

  test(`${method} names the cause when there is nothing to learn`, async () => {
    const constant = await fromArrays(mapFrames(base, () => [1, 2]));
    await assert.rejects(fit(constant, { method }), { code: "bad-data", message: /every channel is constant/ });
  });
}

test("noise with more channels than sequences scores at chance, for every method and classifier", async () => {
  const random = gaussian(5);
  const sequences = Array.from({ length: 60 }, () =>
    Array.from({ length: 6 }, () => Array.from({ length: 70 }, random)),
  );
  const data = await fromArrays({ sequences, labels: sequences.map((_, i) => i % 3) });
  const { rows } = await compare(data, { methods: names(methods), classifiers: names(classifiers), folds: 3 });
  assert.equal(rows.length, methods.length * classifiers.length);
  // 3.5 binomial standard errors above one third. A leak gives nearly 100%.
  for (const { method, classifier, figures } of rows)
    assert.ok(figures.accuracy < 0.55, `${method} with ${classifier}: ${figures.accuracy}`);
});

test("changing the test labels changes no prediction", async () => {
  const [data, unseen] = [await fromArrays(base), curves({ frames: 14, noise: 1, seed: 3 })];
  for (const [i, method] of names(methods).entries()) {
    const options = { method, classifier: classifiers[i % classifiers.length].name };
    const said = async (labels) => {
      const { predictions } = await evaluate(data, { ...options, test: await fromArrays({ ...unseen, labels }) });
      return predictions.map(({ predicted, scores }) => [predicted, scores]);
    };
    assert.deepEqual(await said(unseen.labels.toReversed()), await said(unseen.labels));
  }
});
