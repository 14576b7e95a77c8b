// Finding events in long recordings, through the library and the command line.

import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { describe, test } from "node:test";
import { cut, evaluate, fit, fromArrays, load, loadModel } from "seqlens";
import { assertClose, gaussian, mapFrames, root, scratch, seqlens, writeFiles } from "./support.js";
import { channels, dateOf, loggerFiles, rate, wearer, wearers } from "./wearable.js";

const training = await fromArrays(wearers(1, 2, 3));
const model = await fit(training, { scan: true });
const liveModel = await fit(training, { scan: true, delay: 0.5 });
const { frames, events: truth } = wearer(4);
const fresh = await fromArrays({ sequences: [frames], channels, rate });
const sixEach = { drink: 6, reach: 6, wave: 6 };

/** Asserts that events have the labels of some true ones, and lie within 0.8 s of them on a clock from zero. */
function assertFinds(events, expected = truth) {
  assert.deepEqual(
    events.map(({ label }) => label),
    expected.map(({ label }) => label),
  );
  for (const [i, { from, to }] of expected.entries()) {
    const { start, end } = events[i];
    assert.ok(Math.abs(start - from / rate) < 0.8 && Math.abs(end - to / rate) < 0.8, `event ${i}: ${start} to ${end}`);
  }
}

describe("scan", () => {
  test("gives each event's recording, times, frames and probability, and the totals", async () => {
    const { events, counts, durations } = await model.scan(fresh);
    assertFinds(events);
    assert.deepEqual(counts, sixEach);
    assert.ok(Math.abs(durations.wave - 18) < 3);
    for (const { recording, start, end, from, to, probability } of events) {
      assert.deepEqual([recording, start, end], [fresh.ids[0], from / rate, to / rate]);
      assert.ok(probability > 0.8 && probability <= 1);
    }
  });

  test("learns from cut trials alone, and from two examples a class", async () => {
    assertFinds((await (await fit(await cut(training), { scan: true })).scan(fresh)).events);
    const two = Object.keys(sixEach).flatMap((label) => training.events.filter((e) => e.label === label).slice(0, 2));
    assertFinds((await (await fit(await cut(training, two), { scan: true })).scan(fresh)).events);
  });

  test("learns from a column of labels, some of which `idle` names", async () => {
    const { frames, events } = wearer(1);
    const labelAt = (t) => events.find(({ from, to }) => from <= t && t < to)?.label ?? "waiting";
    const rows = frames.map((frame, t) => [t / rate, labelAt(t), ...frame].join());
    const data = await load({ name: "log.csv", bytes: Buffer.from(`time,label,${channels}\n${rows.join("\n")}`) });
    assert.deepEqual((await (await fit(data, { scan: true, idle: ["waiting"] })).scan(fresh)).counts, sixEach);
  });

  test("takes another rate, a gap and a lost tracker", async () => {
    const at = (t) => frames[Math.floor(t)].map((v, c) => v + (t % 1) * ((frames[Math.ceil(t)]?.[c] ?? v) - v));
    for (const factor of [0.5, 4]) {
      const resampled = Array.from({ length: factor * frames.length }, (_, i) => at(i / factor));
      assertFinds(
        (await model.scan(await fromArrays({ sequences: [resampled], channels, rate: factor * rate }))).events,
      );
    }
    const away = (t) => t > truth[4].to + rate && t < truth[12].from - rate;
    const kept = [...frames.keys()].filter((t) => !away(t));
    const gapped = { sequences: [kept.map((t) => frames[t])], times: [kept.map((t) => t / rate)] };
    const lost = { sequences: [frames.map((frame, t) => (away(t) ? null : frame))], rate };
    for (const arrays of [gapped, lost]) {
      assertFinds((await model.scan(await fromArrays({ ...arrays, channels }))).events, truth.toSpliced(5, 7));
    }
  });

  test("a higher sensitivity only adds events", async () => {
    const random = gaussian(9);
    const noisy = await fromArrays(mapFrames(wearers(4), (frame, t) => frame.map((v) => v + (t / 6000) * random())));
    const found = [];
    for (const sensitivity of [0, 0.5, 1])
      found.push((await model.scan(noisy, { sensitivity })).events.map((e) => e.to));
    assert.ok(found[0].length < found[2].length);
    for (const i of [0, 1]) assert.ok(found[i].every((end) => found[i + 1].includes(end)));
    await assert.rejects(model.scan(noisy, { sensitivity: 2 }), { code: "bad-option" });
  });

  test("states no event in noise or stillness, nor after learning from noise", async () => {
    const random = gaussian(5);
    const noise = () => fromArrays(mapFrames(wearers(1, 2), (frame) => frame.map(random)));
    const still = await fromArrays(mapFrames(wearers(1), (frame) => frame.map(() => 0)));
    for (const data of [await noise(), still]) assert.deepEqual((await model.scan(data)).events, []);
    const taught = await fit(await noise(), { scan: true });
    const { events, notes } = await taught.scan(await noise(), { sensitivity: 1 });
    assert.deepEqual(events, []);
    for (const told of [taught.notes, notes]) assert.ok(told.some(({ code }) => code === "no-signal"));
  });

  test("a saved model gives the same events, and does not grow with its training data", async () => {
    const saved = JSON.stringify(model);
    assert.deepEqual(await (await loadModel(saved)).scan(fresh), await model.scan(fresh));
    assert.ok(!model.keepsRecordings && !saved.includes("person "));
    const larger = await fit(await fromArrays(wearers(1, 2, 3, 4, 5, 6, 7, 8, 9)), { scan: true });
    assert.ok(JSON.stringify(larger).length < 1.5 * saved.length);
  });

  for (const name of ["v2-scan", "v2-scan-adapting"]) {
    test(`the fixture ${name} opens, and finds its saved events`, async () => {
      const path = `${root}/testdata/scanning/${name}.json`;
      if (process.env.ADD_FIXTURES && !existsSync(path)) {
        writeFileSync(path, `${JSON.stringify({ model, events: (await model.scan(fresh)).events })}\n`);
      }
      const saved = JSON.parse(readFileSync(path));
      const { events } = await (await loadModel(saved.model)).scan(fresh);
      const split = (list) => [list.map(({ probability, ...rest }) => rest), list.map((e) => e.probability)];
      const [[exact, close], [savedExact, savedClose]] = [split(events), split(saved.events)];
      assert.deepEqual(exact, savedExact);
      assertClose(close, savedClose, 1e-4);
    });
  }

  test("options and models of the wrong kind are refused", async () => {
    await assert.rejects(fit(training, { delay: 0.5 }), { code: "bad-option", message: /only with `scan`/ });
    const plain = await fit(await cut(training), { method: "lda" });
    await assert.rejects(plain.scan(fresh), { code: "bad-option" });
    assert.throws(() => plain.listen(), { code: "bad-option" });
    await assert.rejects(fit(fresh, { scan: true }), { message: /no events/ });
  });
});

test("cut makes trials that keep their group, labelled by event or by recording", async () => {
  const recordings = await fromArrays({ ...wearers(4, 5), events: undefined, labels: ["patient", "control"] });
  const { events } = await model.scan(recordings);
  const trials = await cut(recordings, events);
  assert.deepEqual(
    [trials.labels, trials.groups],
    [events.map(({ label }) => label), events.map(({ sequence }) => `person ${4 + sequence}`)],
  );
  assert.deepEqual(trials.toArrays().sequences[0], frames.slice(events[0].from, events[0].to));
  const { labels } = await cut(recordings, events, { labelBy: "recording" });
  assert.deepEqual([labels[0], labels.at(-1)], ["patient", "control"]);
  await assert.rejects(cut(recordings, [{ ...events[0], to: 1e6 }]), { code: "bad-data", message: /event 1/ });
});

test("evaluate holds out people, and counts misses, false alarms and confusions", async () => {
  const report = await evaluate(training, { scan: true });
  assert.deepEqual([report.protocol.grouped, report.events, report.f1], [true, 54, 1]);

  const other = truth[2].label === "wave" ? "drink" : "wave";
  const invented = { label: "wave", from: truth[5].to + 15, to: truth[6].from - 15 };
  const events = [...truth.toSpliced(1, 2, { ...truth[2], label: other }), invented].map((e) => ({
    ...e,
    sequence: 0,
  }));
  const tested = await evaluate(training, { scan: true, test: await fromArrays({ ...wearers(4), events }) });
  assert.deepEqual([tested.hits, tested.precision, tested.recall, tested.falseAlarms], [16, 16 / 18, 16 / 18, 1]);
  assertClose(tested.falseAlarmsPerMinute, (60 * rate) / frames.length, 0.01);
  const count = (actual, found) => tested.confusion[tested.classes.indexOf(actual)][tested.classes.indexOf(found)];
  assert.deepEqual([count("idle", truth[1].label), count(other, truth[2].label), count("wave", "idle")], [1, 1, 1]);
});

describe("listen", () => {
  const essentials = (events) => events.map(({ label, from, to, probability }) => [label, from, to, probability]);

  test("gives scan's events however the frames are chunked, each within the delay", async () => {
    const { events: scanned } = await liveModel.scan(fresh);
    assertFinds(scanned);
    const live = liveModel.listen();
    for (const size of [1, 7, 500, frames.length]) {
      const heard = [];
      for (let from = 0; from < frames.length; from += size) {
        const { events } = await live.push(frames.slice(from, from + size));
        if (size === 1) for (const { end } of events) assert.ok(from / rate - end <= 0.5);
        heard.push(...events);
      }
      const { events: last } = await live.end();
      assert.deepEqual(essentials([...heard, ...last]), essentials(scanned));
      assertFinds([...heard, ...last]);
    }
  });

  test("takes uneven times, and puts each frame where transform does", async () => {
    const kept = [...frames.keys()].filter((t) => t % 7 !== 3);
    const live = liveModel.listen();
    const { events, points } = await live.push(
      kept.map((t) => frames[t]),
      { times: kept.map((t) => t / rate) },
    );
    assertFinds([...events, ...(await live.end()).events]);
    const [projected] = (await liveModel.transform(fresh)).toArrays().sequences;
    assertClose(
      points,
      kept.map((t) => projected[t]),
      1e-9,
    );
  });

  test("goes on after a push that is refused", async () => {
    const live = liveModel.listen();
    const first = live.push(frames.slice(0, 1000));
    await assert.rejects(live.push([[1, 2]]));
    await assert.rejects(live.push([frames[0]], { times: [0] }), { message: /must not fall/ });
    const answers = [await first, await live.push(frames.slice(1000)), await live.end()];
    assertFinds(answers.flatMap(({ events }) => events));
  });

  test("with no rate at all, the delay counts frames", async () => {
    const data = await fromArrays({ ...wearers(1), rate: undefined });
    assert.ok((await fit(data, { scan: true, delay: 12 })).delay <= 12);
    await assert.rejects(fit(data, { scan: true, delay: 0.5 }), { code: "bad-option", message: /counts frames/ });
  });
});

describe("a logger's files, with times of day in a table", () => {
  test("load, fit and scan in the library", async (t) => {
    const folder = writeFiles(scratch(t), loggerFiles());
    const walks = await load(`${folder}/logs`, { events: `${folder}/notes.csv` });
    const model = await fit(walks, { scan: true });
    const { events, counts } = await model.scan(await load(`${folder}/new`, { like: model }));
    assert.deepEqual([counts, events[0].recording], [sixEach, "p4"]);
  });

  test("evaluate, fit, scan and cut on the command line", (t) => {
    const folder = writeFiles(scratch(t), loggerFiles());
    const run = (line) => seqlens(...line.split(" ").map((word) => word.replace("@", `${folder}/`)));
    const output = (line) => {
      const { status, stdout, stderr } = run(line);
      assert.equal(status, 0, stderr);
      return stdout;
    };
    assert.match(output("evaluate @logs --scan --events @notes.csv"), /Event F1 100.*54 of 54/);
    output("fit @logs --scan --events @notes.csv -o @model.json");
    assert.match(output("scan @model.json @new"), new RegExp(`p4 +${dateOf(0).slice(0, 18)}.* ${truth[0].label} `));
    const { events, counts } = JSON.parse(output("scan @model.json @new -o @events.csv --json"));
    assert.deepEqual(counts, sixEach);
    const lines = readFileSync(`${folder}/events.csv`, "utf8").trim().split(/\r?\n/);
    assert.deepEqual([lines[0], lines.length], ["file,start,end,label,probability", 19]);
    output("cut @new --events @events.csv -o @trials.csv");
    const rows = readFileSync(`${folder}/trials.csv`, "utf8").trim().split("\n").length - 1;
    assert.equal(
      rows,
      events.reduce((sum, { from, to }) => sum + to - from, 0),
    );

    for (const [row, message] of Object.entries({
      "p1,09:30:20,09:30:15,wave": /before it starts/,
      "p1,11:30:00,11:30:03,wave": /lies outside "p1"/,
      "p1,09:30:06,09:30:09,wave": /overlap/,
      "p9,09:30:20,09:30:23,wave": /"p9" is none of the recordings/,
    })) {
      const good = "p1,09:30:04,09:30:07,drink\np2,09:30:04,09:30:07,drink";
      writeFileSync(`${folder}/bad.csv`, `file,start,end,label\n${good}\n${row}\n`);
      const { status, stderr } = run("fit @logs --scan --events @bad.csv");
      assert.equal(status, 1);
      assert.match(stderr, /bad\.csv, line 4/);
      assert.match(stderr, message);
    }
  });
});
