// The library as a program meets it: values, errors, cancelling and the model file.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { evaluate, fit, fromArrays, loadModel, SeqlensError } from "seqlens";
import { curves, mapFrames, root } from "./support.js";

const base = { ...curves(), channels: ["a", "b", "c", "d", "e"] };
const data = await fromArrays(base);
const model = await fit(data);
const expected = await model.predict(data);
const large = await fromArrays(curves({ each: 100, frames: 200, channels: 40, noise: 2 }));
/** Options under which the work on `large` is sure to outlast its first report of progress. */
const slow = { classifier: "dtw" };
const warning = ({ notes }, code) => notes.find((note) => note.code === code)?.message;

test("a dataset owns its data, and its three shapes agree", async () => {
  const frames = Float64Array.from(base.sequences.flat(2));
  const typed = await fromArrays({ ...base, sequences: frames, lengths: data.lengths });
  frames.fill(0);
  typed.toArrays().sequences[0][0][0] = 99;
  typed.sequence(0).fill(99);
  assert.deepEqual(typed.toArrays(), { ...base, ids: [...data.ids] });
  assert.deepEqual((await fromArrays({ vectors: [[1, 2]] })).toArrays().sequences, [[[1, 2]]]);
});

test("malformed arrays and wrong arguments are named", async () => {
  await assert.rejects(fromArrays({ sequences: [[[1, 2], [3]]] }), /frame 2 of sequence 1 has 1 channels/);
  await assert.rejects(fromArrays({ sequences: [[1, 2]] }), /not a list of frames/);
  await assert.rejects(fromArrays({ sequences: new Float64Array(7), lengths: [2] }), /do not divide/);
  await assert.rejects(fromArrays({ ...base, labels: ["x"] }).then(fit), /1 labels for 24 sequences/);
  await assert.rejects(fit(await fromArrays({ sequences: [] })), /no sequences/);
  await assert.rejects(fit(base), /must be a Dataset/);
  for (const options of [{ dim: 2 }, { dims: Number.NaN }, { method: "magic" }]) {
    await assert.rejects(fit(data, options), (error) => error instanceof SeqlensError && error.code === "bad-option");
  }
  assert.deepEqual(await model.predict(data), expected);
});

test("channels match by name in any order and case, and a missing one is named", async () => {
  const shuffled = {
    ...mapFrames(base, (row) => [7, ...row.toReversed()]),
    channels: ["extra", "E", "D", "C", "B", "A"],
  };
  assert.deepEqual(await model.predict(await fromArrays(shuffled)), expected);
  await assert.rejects(model.predict(await fromArrays({ ...base, channels: ["a", "b", "x", "d", "e"] })), {
    code: "mismatch",
    message: /needs: "c"/,
  });
  await assert.rejects(model.transform(await fromArrays({ vectors: [[1, 2]] })), { code: "mismatch" });
});

test("another unit or an unlike length is warned of, and like data is not", async () => {
  assert.deepEqual(expected.notes, []);
  for (const factor of [1000, 0.001]) {
    const scaled = await fromArrays(mapFrames(base, (row) => row.with(1, row[1] * factor)));
    assert.match(warning(await model.predict(scaled), "unlike-range"), /of "b" is/);
    assert.match(warning(await model.transform(scaled), "unlike-range"), /of "b" is/);
  }
  const withFifth = (frames) => fromArrays({ ...base, sequences: base.sequences.with(4, frames) });
  const slow = await withFifth(base.sequences[4].flatMap((frame) => [frame, frame, frame]));
  assert.match(warning(await model.predict(slow), "unlike-length"), /of "5" is/);
  // The default model trims idle time, so only a published method is misled by it.
  const idle = await withFifth([...Array(30).fill(base.sequences[4][0]), ...base.sequences[4]]);
  const published = await fit(await fromArrays(base), { method: "ltlda" });
  assert.match(warning(await published.predict(idle), "unlike-length"), /of "5" is/);
  const { labels, notes } = await model.predict(idle);
  assert.deepEqual([labels, notes], [expected.labels, []]);
});

test("data larger than the bridge's buffer crosses both ways unchanged", async () => {
  const same = await (await fit(large, { method: "none", scale: false })).transform(large);
  for (const i of [0, 107, 299]) assert.deepEqual(same.sequence(i), large.sequence(i));
});

test("progress rises to 1", async () => {
  for (const work of [fit, evaluate]) {
    const seen = [];
    await work(large, { onProgress: ({ fraction }) => seen.push(fraction) });
    assert.deepEqual(
      seen,
      seen.toSorted((a, b) => a - b),
    );
    assert.ok(seen[0] < 1 && seen.at(-1) === 1);
  }
});

test("a call stops on its signal, before or during the work, and the next call works", async () => {
  for (const work of [fit, evaluate]) {
    await assert.rejects(work(large, { signal: AbortSignal.abort() }), { name: "AbortError", code: "aborted" });
    const controller = new AbortController();
    await assert.rejects(
      work(large, {
        ...slow,
        signal: controller.signal,
        onProgress: ({ fraction }) => fraction > 0 && controller.abort(),
      }),
      {
        code: "aborted",
      },
    );
    assert.deepEqual(await model.predict(data), expected);
  }
});

test("concurrent calls do not mix, even when one is cancelled and one fails", async () => {
  const sets = await Promise.all([1, 2, 3, 4, 5, 6].map((seed) => fromArrays(curves({ seed }))));
  const alone = [];
  for (const set of sets) alone.push(JSON.stringify(await fit(set)));
  const controller = new AbortController();
  const [cancelled, failed, ...together] = await Promise.allSettled([
    fit(large, {
      ...slow,
      signal: controller.signal,
      onProgress: ({ fraction }) => fraction > 0 && controller.abort(),
    }),
    fit(data, { dims: 0 }),
    ...sets.map((set) => fit(set)),
  ]);
  assert.deepEqual([cancelled.reason.code, failed.reason.code], ["aborted", "bad-option"]);
  assert.deepEqual(
    together.map(({ value }) => JSON.stringify(value)),
    alone,
  );
});

function runScript(script, ...flags) {
  const prelude = 'import * as seqlens from "seqlens"; import { curves } from "./test/support.js";';
  return spawnSync(process.execPath, [...flags, "--input-type=module", "-e", prelude + script], {
    env: { ...process.env, NODE_OPTIONS: "--input-type=module" }, // Neither may reach the workers.
    cwd: root,
    encoding: "utf8",
    timeout: 60_000,
  });
}

test("a script ends by itself, and prints nothing that it did not ask for", () => {
  const { status, stdout, stderr } = runScript(`
    const data = await seqlens.fromArrays(curves({ each: 20 }));
    await seqlens.fit(data, { dims: 0 }).catch(() => {});
    console.log((await seqlens.evaluate(data, { folds: 20, ignoreGroups: true, signal: new AbortController().signal })).accuracy);`);
  assert.deepEqual([status, stdout, stderr], [0, "1\n", ""]);
});

test("V8 optimises few functions in a first call, unless the user has set its budget", () => {
  const optimised = (...flags) =>
    runScript("await seqlens.example();", "--trace-wasm-compilation-times", ...flags).stdout.split("TurboFan").length;
  assert.ok(2 * optimised() < optimised("--wasm-tiering-budget=1000000"));
});

test("a worker that is killed rejects its one call, and the next works", () => {
  const { stdout } = runScript(`
    const workers = [];
    process.on("worker", (worker) => workers.push(worker));
    const data = await seqlens.fromArrays(curves({ each: 100, frames: 200, channels: 40, noise: 2 }));
    console.log(await seqlens.fit(data, { classifier: "dtw", onProgress: ({ fraction }) => fraction > 0 && workers[0].terminate() }).catch((error) => error.code));
    console.log((await seqlens.fit(data, { method: "ltlda" })).dims);`);
  assert.equal(stdout, "internal\n20\n");
});

test("a call stops on its signal while the engine is still loading", () => {
  const { stdout, stderr } = runScript(`
    const { compile } = WebAssembly;
    const controller = new AbortController();
    let arrive;
    WebAssembly.compile = (bytes) => new Promise((resolve) => {
      arrive = () => resolve(compile(bytes));
      controller.abort();
    });
    const data = await seqlens.fromArrays(curves());
    console.log(await seqlens.fit(data, { signal: controller.signal }).catch((error) => error.code));
    arrive();
    console.log((await seqlens.fit(data, { method: "ltlda" })).dims);`);
  assert.deepEqual([stdout, stderr], ["aborted\n5\n", ""]);
});

test("a file that arrives a few bytes a read is read whole", () => {
  const { stdout } = runScript(`
    import fs from "node:fs";
    import { syncBuiltinESMExports } from "node:module";
    const { readSync } = fs;
    fs.readSync = (file, into, at, length, position) => readSync(file, into, at, Math.min(length, 100), position);
    syncBuiltinESMExports();
    console.log((await seqlens.inspect(await seqlens.load("testdata/inputs/clean.csv"))).frames);`);
  assert.equal(stdout, "134\n");
});

test("a fit that cannot fit in memory is refused before it starts", async () => {
  const vectors = [0, 1, 2, 3].map((i) => new Float64Array(30_000).fill(i));
  await assert.rejects(fit(await fromArrays({ vectors, labels: [0, 0, 1, 1] })), {
    code: "too-large",
    message: /fewer channels/,
  });
});

test("pca needs no scatter of so many channels", async () => {
  const vectors = [0, 1, 2, 3].map((i) => new Float64Array(30_000).fill(i));
  assert.equal((await fit(await fromArrays({ vectors }), { method: "pca" })).dims, 1);
});

test("a model opens as text, bytes or JSON, however it is spelled", async () => {
  const text = JSON.stringify(model);
  const reordered = Object.fromEntries(Object.entries(model.toJSON().model).toReversed());
  for (const saved of [
    text,
    Buffer.from(text),
    new Blob([text]),
    model.toJSON(),
    JSON.stringify({ ...model.toJSON(), model: reordered }, null, 2),
  ]) {
    assert.deepEqual(await (await loadModel(saved)).predict(data), expected);
  }
});

test("a model file survives being indented, with its keys in another order", async () => {
  const reversed = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  const again = await loadModel(JSON.stringify(model, reversed, 2));
  assert.deepEqual(again.eigenvalues, model.eigenvalues);
});

test("a cut, damaged, newer or foreign file is an error, never a model", async () => {
  const text = JSON.stringify(model);
  await assert.rejects(loadModel(text.slice(0, -40)), { code: "bad-model", message: /cut short/ });
  await assert.rejects(loadModel({ ...model.toJSON(), version: 99 }), { code: "bad-model", message: /upgrade/ });
  for (const foreign of ["", "a,b", "{}", "null", undefined])
    await assert.rejects(loadModel(foreign), /not a seqlens model/);
  for (let at = 0; at < text.length; at += 17) {
    const damaged = text.slice(0, at) + (text[at] === "7" ? "8" : "7") + text.slice(at + 1);
    await assert.rejects(loadModel(damaged), { code: "bad-model" }, `character ${at}`);
  }
});
