// The workbench's state, with a real engine and no browser.

import assert from "node:assert/strict";
import { File } from "node:buffer";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { parseHTML } from "linkedom";
import { compare, fit, load, readRecipe, writeRecipe, writeResult } from "seqlens";
import { tableOf, trialFiles, zip } from "./planted.js";
import { importSources } from "./sources.js";
import { curves, root } from "./support.js";

const { Derived, Session, assigning, publishedResult, signal, studyReport } = await importSources(
  "@preact/signals",
  "ui/derived.ts",
  "workbench/state/session.ts",
  "workbench/state/naming.ts",
  "workbench/files/report.ts",
  "workbench/files/website.ts",
);

const input = (name, as = name) => new File([readFileSync(join(root, "testdata/inputs", name))], as);
const recipeFile = (recipe) => new File([writeRecipe(recipe)], "recipe.json");
const saved = (session) => readRecipe(writeRecipe(session.savedRecipe));
const report = (session) => studyReport(parseHTML("<html></html>").document, session, session.fitting.current);
globalThis.confirm = () => true;

async function opened(...drops) {
  const session = new Session();
  for (const files of drops) await session.open([files].flat());
  return session;
}

async function fitted(...drops) {
  const session = await opened(...drops, input("clean.csv"));
  await session.fit();
  return session;
}

describe("a derived result", () => {
  /** Doubles a number when the test says so, and fails on a negative one. */
  function doubling() {
    const number = signal(1);
    const runs = [];
    const result = new Derived({
      inputs: () => ({ numbers: [number.value] }),
      work: ({ numbers: [n] }) =>
        new Promise((resolve, reject) => runs.push(() => (n < 0 ? reject(new Error("negative")) : resolve(2 * n)))),
      restore: ({ numbers: [n] }) => (number.value = n),
    });
    const update = () => {
      const updating = result.update();
      runs.at(-1)();
      return updating;
    };
    return { number, runs, result, update };
  }

  test("is outdated while its inputs differ, and works only when it must", async () => {
    const { number, runs, result, update } = doubling();
    assert.deepEqual(await Promise.all([result.update(), update()]), [2, 2]);
    number.value = 5;
    assert.deepEqual([result.outdated, result.current, result.latest], [true, undefined, 2]);
    number.value = 1;
    assert.deepEqual([result.outdated, await result.update(), runs.length], [false, 2, 1]);
  });

  test("belongs to the inputs that it started with", async () => {
    const { number, runs, result } = doubling();
    const updating = result.update();
    number.value = 5;
    runs[0]();
    await updating;
    assert.deepEqual([result.outdated, result.latest], [true, 2]);
    result.revert();
    assert.deepEqual([number.value, result.current], [1, 2]);
  });

  test("ignores a slower run that a newer one replaced", async () => {
    const { number, runs, result, update } = doubling();
    const slower = result.update();
    number.value = 5;
    await update();
    runs[0]();
    assert.deepEqual([await slower, result.current], [undefined, 10]);
  });

  test("has an error only while the inputs are those that failed", async () => {
    const { number, result, update } = doubling();
    number.value = -1;
    await update();
    assert.equal(result.error.message, "negative");
    number.value = 3;
    assert.equal(result.error, undefined);
  });
});

describe("the recipe", () => {
  test("gives the model, tuning included, and can be removed", async () => {
    const options = { tune: true, classifier: "stages" };
    const session = await fitted(recipeFile({ fit: options }));
    const expected = await fit(await load(input("clean.csv")), options);
    assert.ok(expected.tuning.length > 0);
    assert.deepEqual(session.fitting.current.model.toJSON(), expected.toJSON());
    assert.deepEqual(saved(session).fit, options);
    session.useRecipe(undefined);
    assert.deepEqual([saved(session).fit, session.fitting.outdated], [undefined, true]);
  });

  test("has one split for all studies, which replaces those of a file", async () => {
    const own = { methods: ["pca"], classifiers: ["stages"] };
    const session = await fitted(recipeFile({ evaluate: { folds: 2 }, compare: { ...own, leaveOneGroupOut: true } }));
    assert.deepEqual(
      [saved(session).compare, saved(session).explain],
      [{ ...own, leaveOneGroupOut: true }, { folds: 2 }],
    );
    session.step("evaluate").value = { folds: 3 };
    assert.deepEqual(saved(session).compare, { ...own, folds: 3 });
    const { report } = await session.comparing.update();
    assert.deepEqual(report, await compare(await load(input("clean.csv")), saved(session).compare));
  });

  test("keeps a method that was picked for partly labelled vectors", async () => {
    const rows = Array.from({ length: 24 }, (_, i) => [
      i < 12 ? `c${i % 2}` : "",
      (i % 2) + Math.sin(i),
      Math.cos(3 * i),
    ]);
    const session = await opened(new File([["label,a,b", ...rows].join("\n")], "rows.csv"));
    session.step("fit").value = { method: "ltlda" };
    await session.fit();
    assert.equal(session.fitting.current.model.options.method, "ltlda");
  });

  test("compares a chosen method with all that suit, when no rival is ticked", async () => {
    const session = await fitted(recipeFile({ fit: { method: "pca" }, compare: { classifiers: ["stages"] } }));
    const { report } = await session.comparing.update();
    assert.ok(new Set(report.rows.map((row) => row.method)).size > 3);
    const recipe = saved(session);
    assert.deepEqual(report, await compare(await load(input("clean.csv")), { ...recipe.fit, ...recipe.compare }));
  });

  test("keeps the picture's settings, and gives them to another session", async () => {
    const session = await fitted();
    assert.ok(session.exploration.views.main.heldOut > 0);
    session.exploration.holdingOut.value = false;
    session.exploration.display.panels.value = true;
    session.exploration.classes.value = ["squat"];
    assert.deepEqual(saved(session).plot, { holdOut: false, panels: true });
    const { exploration } = await fitted(recipeFile(session.savedRecipe));
    assert.deepEqual(exploration.views.main, (await session.exploration.viewing.update()).main);
    assert.deepEqual([exploration.views.main.heldOut, exploration.display.panels.value], [0, true]);
  });

  test("is refused whole if the page cannot follow it", async () => {
    const session = await opened(recipeFile({ fit: { stages: 3 }, plot: { colour: "mood" } }));
    assert.match(session.opening.error.value.message, /`colour` must be one of/);
    assert.equal(saved(session).fit, undefined);
  });
});

describe("results", () => {
  test("wait for the reading that was just asked for", async () => {
    const session = await opened(input("clean.csv"));
    session.step("load").value = { ignore: ["ay"] };
    await session.fit();
    assert.deepEqual([session.fitting.current.model.channels, session.tab.value], [["ax", "az"], "Explore"]);
  });

  test("are outdated by the steps that they follow from, and by no others", async () => {
    const session = await fitted();
    const outdated = () => [session.fitting, session.evaluating].map((result) => result.outdated);
    session.step("explain").value = { between: ["squat", "lunge"] };
    session.exploration.display.in3d.value = true;
    assert.deepEqual(outdated(), [false, false]);
    session.step("evaluate").value = { folds: 2 };
    assert.deepEqual([outdated(), session.exploration.predicted.value], [[false, true], undefined]);
    session.step("load").value = { ignore: ["ay"] };
    assert.deepEqual(outdated(), [true, true]);
    session.evaluating.revert();
    assert.deepEqual(outdated(), [false, false]);
  });

  test("leave the report once they are outdated, with their warnings", async () => {
    const session = await fitted();
    session.step("evaluate").value = { ignoreGroups: true };
    session.step("compare").value = { methods: ["pca"], classifiers: ["stages"] };
    const warning = (await session.comparing.update()).report.notes.find((note) => note.warning).message;
    assert.ok(report(session).includes(warning));
    session.step("evaluate").value = {};
    await session.evaluating.update();
    assert.equal(session.comparing.outdated, true);
    assert.ok(!report(session).includes(warning) && !report(session).includes("seqlens compare"));
  });

  test("go with their data, and so do the options", async () => {
    const session = await fitted();
    session.step("explain").value = { between: ["squat", "lunge"] };
    session.step("load").value = { ignore: ["ay"] };
    session.exploration.classes.value = ["squat"];
    await session.open([input("gaps.csv")]);
    assert.deepEqual(saved(session), saved(new Session()));
    assert.ok(session.results.every((result) => result.latest === undefined));
    assert.deepEqual([session.exploration.views, session.tab.value], [undefined, "Data"]);
  });

  test("stay when other data is declined, cancelled or unreadable", async (t) => {
    const session = await fitted(recipeFile({ load: { ignore: ["ax"] } }));
    session.step("fit").value = { stages: 3 };
    await session.fit();
    const state = () => [saved(session), session.reading.current?.name, session.fitting.current, session.reading.error];
    const before = state();

    const asking = t.mock.method(globalThis, "confirm", () => false);
    await session.open([input("gaps.csv")]);
    assert.deepEqual([state(), asking.mock.callCount()], [before, 1]);
    asking.mock.restore();

    session.step("load").value = { ignore: ["az"] };
    session.reading.cancel();
    assert.deepEqual(state(), before);

    await session.open([input("bad-cell.csv")]);
    assert.match(session.reading.error.message, /bad-cell\.csv/);
    session.reading.cancel();
    assert.deepEqual(state(), before);
  });
});

describe("roles", () => {
  const give = (session, column, role) => {
    const options = session.step("load");
    options.value = assigning(column, role, options.value, "roles");
  };

  test("add up when they are given before the last was read", async () => {
    const session = await opened(input("clean.csv"));
    for (const column of ["ax", "ay"]) give(session, column, "ignored");
    assert.deepEqual((await session.reading.update()).data.channels, ["az"]);
    give(session, "ax", "channel");
    assert.deepEqual((await session.reading.update()).data.channels, ["ax", "az"]);
  });

  test("leave the trials as they are", async () => {
    for (const [role, classes] of [
      ["label", ["S1", "S2", "S3"]],
      ["ignored", ["lunge", "squat"]],
    ]) {
      const session = await opened(input("clean.csv"));
      const { lengths } = session.reading.current.data;
      give(session, "subject", role);
      const { data, summary } = await session.reading.update();
      assert.deepEqual([data.lengths, Object.keys(summary.classes)], [lengths, classes]);
    }
  });
});

describe("opening", () => {
  test("forgets a failure at the next step", async () => {
    const session = await opened(new File(['{"format": "seqlens-model", "version": 1}'], "model.json"));
    assert.ok(session.opening.error.value);
    await session.open([input("bad-cell.csv")]);
    assert.deepEqual([session.opening.error.value, session.reading.error.code], [undefined, "bad-file"]);
  });

  const inFolder = (folder, files) =>
    Object.entries(files).map(([name, text]) => new File([text], `${folder}/${name}`));
  const parts = () => [
    ...inFolder("train", trialFiles({ repetitions: 1 })),
    ...inFolder("test", trialFiles({ people: 2, repetitions: 1, seed: 2 })),
  ];

  const table = (seed, name) => new File([tableOf(curves({ seed }))], name);

  test("keeps a training and a test part apart: in folders, in a zip and in lower case", async () => {
    const texts = await Promise.all(parts().map(async (file) => [file.name, await file.text()]));
    for (const [files, tested] of [
      [parts(), 6],
      [[new File([zip(Object.fromEntries(texts))], "study.zip")], 6],
      [[table(1, "a_train.csv"), table(2, "a_test.csv")], 24],
    ]) {
      const session = await opened(files);
      session.exploration.holdingOut.value = false;
      await session.fit();
      const { protocol, predictions } = session.evaluating.current.report;
      const heldOut = session.exploration.views.main.trials.filter((trial) => trial.heldOut);
      assert.deepEqual([protocol.kind, predictions.length], ["test", tested]);
      assert.deepEqual(
        new Set(heldOut.map((trial) => trial.index)),
        new Set(session.exploration.predicted.value.keys()),
      );
    }
  });

  test("reads a test folder with its own label file, and never the training set's", async () => {
    const study = (folder, labels) => {
      const texts = Object.values(trialFiles({ labels, people: 2, repetitions: 1 }));
      const table = texts.map((_, i) => `t${i}.csv,${labels[i >> 1]}`);
      return [
        inFolder(folder, Object.fromEntries(texts.map((text, i) => [`t${i}.csv`, text]))),
        new File([["file,label", ...table].join("\n")], `${folder}.csv`),
      ];
    };
    const [[data, labels], [test, testLabels]] = [study("first", ["hop", "skip"]), study("second", ["skip", "hop"])];
    const { reading } = await opened(recipeFile({ load: { labelFile: labels.name } }), [...data, labels]);
    for (const chosen of [{ test, testLabels }, { test: [...test, testLabels] }]) {
      reading.files.value = { data: reading.files.value.data, ...chosen };
      assert.deepEqual((await reading.update()).test.labels, ["skip", "skip", "hop", "hop"]);
    }
  });

  test("takes a recipe with sorted keys, or a model, together with data", async () => {
    const { format, version } = JSON.parse(writeRecipe({}));
    const sorted = JSON.stringify({ evaluate: { folds: 2 }, fit: { method: "pca" }, format, version }, null, 2);
    const session = await opened([input("clean.csv"), new File([sorted], "settings.json")]);
    const { model } = session.fitting.current;
    assert.deepEqual([model.options.method, session.evaluating.current.report.protocol.folds], ["pca", 2]);

    const { tab, classification, reading } = await opened([
      new File([JSON.stringify(model)], "m.json"),
      input("gaps.csv"),
    ]);
    const { prediction, view } = await classification.predicting.update();
    assert.deepEqual([tab.value, reading.latest, prediction.labels.length], ["Classify", undefined, 12]);
    assert.deepEqual(
      view.means.map(({ count }) => count),
      [0, 0],
    );
  });

  test("takes no person's folder for a label under Classify", async () => {
    const session = await opened(inFolder("study", trialFiles({ repetitions: 1 })));
    await session.fit();
    session.tab.value = "Classify";
    const texts = Object.values(trialFiles({ people: 1, repetitions: 1, seed: 3 }));
    await session.open(texts.map((text, i) => new File([text], `new/${["anna", "ben", "cleo"][i]}/take.csv`)));
    assert.equal((await session.classification.predicting.update()).loaded.summary.unlabelled, 3);
  });

  test("says that a folder is empty", async () => {
    assert.match((await opened([])).opening.error.value.message, /holds no files/);
  });

  test("leaves no predictions of an earlier file after a bad one", async () => {
    const session = await fitted();
    const { reading, predicting } = session.classification;
    session.tab.value = "Classify";
    await session.open([input("gaps.csv")]);
    assert.equal((await predicting.update()).prediction.labels.length, 12);
    await session.open([input("bad-cell.csv")]);
    assert.deepEqual([reading.error.code, predicting.latest], ["bad-file", undefined]);
    reading.cancel();
    assert.deepEqual([reading.error, predicting.latest, session.fitting.outdated], [undefined, undefined, false]);
  });
});

describe("what is saved is what was shown", () => {
  test("the report has the panels, the plots side by side and what tuning chose", async () => {
    const session = await fitted(recipeFile({ fit: { tune: true }, plot: { pca: true } }));
    assert.match(report(session), /PCA, which ignores the labels.*What tuning tried.*Chosen: /s);
    session.exploration.display.panels.value = true;
    assert.match(report(session), /Each class by itself/);
  });

  test("the report has the labels to check", async () => {
    const session = await fitted();
    const { loaded, model } = session.fitting.current;
    const mislabelled = [{ id: "S1 <b>", label: "squat", predicted: "lunge", probability: 0.99 }];
    const doubting = { ...model, findings: { ...model.findings, mislabelled } };
    const html = studyReport(parseHTML("<html></html>").document, session, { loaded, model: doubting });
    assert.match(html, /Labels to check.*S1 &#60;b&#62; is labelled squat, but looks like lunge/s);
  });

  test("the plot for a website is Explore's, and also has the saved model's axes for live frames", async () => {
    const { exploration, recipe } = await fitted(recipeFile({ plot: { "3d": true } }));
    const result = await publishedResult({
      views: exploration.views,
      options: {},
      plot: recipe.value.plot,
      withTrials: true,
    });
    const { views, plot } = JSON.parse(writeResult(result));
    const rounded = ({ means }) => means.map(({ path }) => path.map((value) => Number(value.toPrecision(5))));
    assert.deepEqual([rounded(views[0].view), plot["3d"]], [rounded(exploration.views.main), true]);
    exploration.holdingOut.value = false;
    assert.deepEqual(rounded(views[0].liveView), rounded((await exploration.viewing.update()).main));
  });

  test("beside PCA, the plot for a website names the method as Explore does", async () => {
    const { exploration } = await fitted(recipeFile({ plot: { pca: true } }));
    const { views } = await publishedResult({ views: exploration.views, options: {}, plot: {}, withTrials: true });
    assert.equal(views[0].beside.method, "ltlda (seqlens's variant)");
  });
});
