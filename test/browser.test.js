// The single file, opened from file:// in Chromium.

import assert from "node:assert/strict";
import { readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import axe from "axe-core";
import { loadModel, writeRecipe } from "seqlens";
import {
  button,
  choose,
  fileOf,
  fitted,
  needsChromium,
  palette,
  pixels,
  saved,
  settled,
  workbenchTests,
} from "./chromium.js";
import { longLabels, tableOf, trialFiles, zip } from "./planted.js";
import { doTheWholeTask, dragAfterDoubleClick, dropAFolder } from "./researcher.js";
import { curves, root, scratch } from "./support.js";

const input = (name) => join(root, "testdata/inputs", name);
const clean = readFileSync(input("clean.csv"), "utf8");

describe("the workbench", needsChromium, () => {
  const inPage = workbenchTests({ test, before, after });

  inPage("does the researcher's whole task", (page, t) => doTheWholeTask(t, page));

  inPage("keeps what was loaded through a bad file, and then reads a good one", async (page) => {
    await choose(page, input("clean.csv"));
    await page.getByText("12 sequences").waitFor();
    await choose(page, input("bad-cell.csv"));
    assert.match(await page.getByRole("alert").textContent(), /bad-cell\.csv, line 32/);
    await page.getByRole("heading", { name: "clean.csv" }).waitFor();
    await choose(page, input("gaps.csv"));
    await page.getByRole("heading", { name: "gaps.csv" }).waitFor();
    assert.equal(await page.getByRole("alert").count(), 0);
  });

  inPage("says so when a file was saved again after it was chosen", async (page, t) => {
    const path = join(scratch(t), "study.csv");
    writeFileSync(path, clean);
    await choose(page, path);
    await page.getByText("12 sequences").waitFor();
    utimesSync(path, 0, 0);
    await page.getByLabel("Role of ay").selectOption("ignored");
    assert.match(await page.getByRole("alert").textContent(), /study\.csv: .*choose it again/);
  });

  inPage("reads a folder that is dropped on it", dropAFolder);

  inPage("changes a column's role, and asks when labels are missing", async (page) => {
    await choose(page, input("clean.csv"));
    await page.getByLabel("Role of ay").selectOption("ignored");
    await page.getByText("2 channels").waitFor();
    await page.getByLabel("Role of ay").selectOption("channel");
    await page.getByText("3 channels").waitFor();
    await page.getByLabel("Role of subject").selectOption("label");
    await page.getByText("12 sequences3 classes3 channels").waitFor();
    await page.getByLabel("Role of subject").selectOption("time");
    await button(page.getByRole("alert"), "Dismiss").click();
    assert.equal(await page.getByLabel("Role of subject").locator(":checked").textContent(), "label");
    await choose(page, fileOf(clean.replace("label", "kind").replaceAll("lunge,", "lunge,1")));
    await page.getByRole("heading", { name: "study.csv" }).waitFor();
    await button(page, "Fit").click();
    await button(page.getByRole("alert"), "kind").click();
    await page.getByRole("checkbox", { name: "squat" }).waitFor();
  });

  inPage("takes the labels from a file that is added later", async (page) => {
    const trials = Object.entries(trialFiles({ repetitions: 1 }));
    await choose(
      page,
      trials.map(([, text], i) => fileOf(text, `${i + 1}.csv`)),
    );
    const table = ["file,label", ...trials.map(([path], i) => `${i + 1}.csv,${path.split("/")[0]}`)].join("\n");
    await choose(page, fileOf(table, "diagnoses.csv"), "Add a label file");
    await page.getByText("15 sequences3 classes").waitFor();
  });

  inPage("says at the top that an accuracy on noise could be chance", async (page) => {
    const arrays = curves({ each: 10 });
    await fitted(page, fileOf(tableOf({ ...arrays, sequences: curves({ each: 10, noise: 1000 }).sequences })));
    assert.match(await page.locator(".score").textContent(), /% could be chance$/);
  });

  inPage("tunes with one button, and shows what it chose", async (page) => {
    await choose(page, input("clean.csv"));
    await button(page, "Tune and fit").click();
    await page.locator(".score").click();
    await page.getByText(/^Chosen: .*% on \d+ folds?\)/).waitFor();
  });

  inPage("keeps a choice that equals the default", async (page) => {
    await choose(page, input("clean.csv"));
    await page.getByLabel("Method").selectOption("ltlda");
    for (const classifier of ["knn", "stages"]) await page.getByLabel("Classifier").selectOption(classifier);
    await button(page, "Tune and fit").click();
    await page.locator(".score").waitFor();
    await button(page, "Keep").click();
    assert.deepEqual(JSON.parse(await saved(page, "Save recipe")).fit, {
      method: "ltlda",
      classifier: "stages",
      tune: true,
    });
    const { options } = await loadModel(await saved(page, "Save model"));
    assert.deepEqual([options.method, options.classifier], ["ltlda", "stages"]);
  });

  inPage("fits on the first click after typing, although a banner goes and the page shifts", async (page) => {
    await choose(page, fileOf(zip(trialFiles({ repetitions: 1 })), "study.zip"));
    await page.getByText("How to read the files", { exact: true }).click();
    await page.getByLabel("Pattern").fill("{label}+nothing");
    await page.getByLabel("Pattern").press("Enter");
    await page.getByRole("alert").waitFor();
    await page.locator("details").getByLabel("Pattern").fill("{group}/{label}_{trial}");
    await button(page, "Fit").click({ delay: 50 });
    await page.getByRole("checkbox", { name: "P5" }).waitFor();
  });

  inPage("leaves no search or box filled in for other data", async (page) => {
    const wide = (prefix) => {
      const names = Array.from({ length: 30 }, (_, i) => prefix + i);
      const rows = Array.from({ length: 6 }, (_, i) => [`c${i % 2}`, ...names.map((_, j) => Math.sin(i * j + 1))]);
      return fileOf([["label", ...names], ...rows].join("\n"), `${prefix}.csv`);
    };
    await choose(page, wide("hip"));
    await page.getByLabel("Find a column").fill("hip1");
    await page.getByText("How to read the files", { exact: true }).click();
    await page.getByLabel("Ignore", { exact: true }).fill("hip2");
    await choose(page, wide("knee"));
    await page.getByRole("combobox", { name: "Role of knee2", exact: true }).waitFor();
    for (const box of ["Find a column", "Ignore"])
      assert.equal(await page.getByLabel(box, { exact: true }).inputValue(), "");
  });

  inPage("changes a role by keyboard only on Enter", async (page) => {
    await choose(page, input("clean.csv"));
    const role = page.getByLabel("Role of ay");
    await role.press("ArrowDown");
    await role.press("End");
    await settled(page);
    assert.match(await page.locator(".facts").textContent(), /2 classes.*3 channels/);
    await role.press("Enter");
    await page.getByText("2 channels").waitFor();
  });

  inPage("tells held-out rows apart, and says why the list is empty", async (page) => {
    await fitted(page, input("clean.csv"));
    const [, heldOut] = (await page.getByText("were held out of the fit").textContent()).match(/(\d+) of the 12/);
    await page.getByLabel("Find sequences").fill("held out");
    await page.getByRole("heading", { name: `Sequences (${heldOut})` }).waitFor();
    await page.getByRole("option", { name: "held out" }).and(page.locator("div")).first().waitFor();
    await page.getByRole("checkbox", { name: "squat" }).check();
    await page.getByLabel("Find sequences").fill("lunge");
    await page.getByText("No sequence at once is in a ticked class and matches “lunge”.").waitFor();
    await button(page, "Look in all classes").click();
    await page.getByRole("heading", { name: "Sequences (6)" }).waitFor();
  });

  inPage("drags after a double click, which selects nothing, and zooms by a pinch", async (page) => {
    await fitted(page, input("clean.csv"));
    const plot = page.getByRole("application");
    const picture = () => page.locator("canvas.scene").evaluate((canvas) => canvas.toDataURL());
    const { x, y, width, height } = await plot.boundingBox();
    const middle = { x: x + width / 2, y: y + height / 2 };
    const plain = await picture();
    await dragAfterDoubleClick(page.mouse, middle, picture);
    await plot.dblclick();
    assert.equal(await picture(), plain);

    const devtools = await page.context().newCDPSession(page);
    const touch = (type, ...offsets) =>
      devtools.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: offsets.map((offset, id) => ({ id, x: middle.x + offset, y: middle.y })),
      });
    const blue = async () => (await pixels(page.locator("canvas.scene"), palette.slice(0, 1)))[0];
    const unzoomed = await blue();
    await touch("touchStart", -200, 200);
    for (const gap of [160, 120, 80, 50]) await touch("touchMove", -gap, gap);
    await touch("touchEnd");
    await page.evaluate(() => new Promise(requestAnimationFrame));
    assert.ok((await blue()) < 0.7 * unzoomed);
    assert.equal(await plot.evaluate((surface) => getComputedStyle(surface).touchAction), "pan-y");
  });

  inPage(
    "brings a result into sight on a phone",
    async (page) => {
      await fitted(page, input("clean.csv"));
      await button(page, "Evaluate").click();
      for (const name of ["pca", "stages"]) await page.getByRole("checkbox", { name, exact: true }).check();
      await page.getByText("Vary a setting").focus();
      await button(page, "Compare methods").evaluate((element) => element.click());
      const heading = await page.getByRole("heading", { name: "Methods compared" }).elementHandle();
      const inSight = (element) =>
        element.getBoundingClientRect().top > 90 && element.getBoundingClientRect().top < 700;
      await page.waitForFunction(inSight, heading);
    },
    { width: 390 },
  );

  inPage("shows a predicted class whole, and saves the classified files projected", async (page) => {
    const files = trialFiles({ labels: longLabels, people: 2, repetitions: 2 });
    await fitted(page, fileOf(zip(files), "study.zip"));
    await button(page, "Classify").click();
    await choose(page, fileOf(Object.values(files)[0], `${"a very long name ".repeat(8)}.csv`));
    const predicted = page.getByRole("listbox").locator(".strong");
    assert.match(await predicted.textContent(), /^Sit to stand.*(left|right).*(slow|fast)/);
    assert.ok(await page.getByRole("listbox").evaluate((list) => list.scrollWidth <= list.clientWidth));
    assert.doesNotMatch(await page.locator(".classified").textContent(), /agree/);
    await button(page, "Keep").click();
    await page.getByRole("combobox", { name: "Of the" }).selectOption("classified files");
    assert.equal(
      String(await saved(page, "Save projected data"))
        .trim()
        .split("\n").length,
      1 + 32,
    );
  });

  inPage("renames channels, merges classes and gives its reasons", async (page) => {
    await choose(page, fileOf(tableOf(curves())));
    await page.getByText("Rename classes and channels").click();
    for (const [what, name] of [
      ["class c0", "slow, tired"],
      ["class c1", "slow, tired"],
      ["channel ch2", "knee angle"],
    ]) {
      await page.getByLabel(`Name of the ${what}`).fill(name);
      await page.getByLabel(`Name of the ${what}`).press("Enter");
    }
    await page.getByRole("region", { name: "Sequences by classes" }).getByText("slow, tired16").waitFor();
    await page.getByRole("region", { name: "Channels", exact: true }).getByText("knee angle").waitFor();
    await page.getByText("Why they were read this way").click();
    await page.getByText('"subject" says who was recorded').waitFor();
  });

  inPage("asks the reader's questions under Classify, and has Data's controls there", async (page) => {
    await fitted(page, input("clean.csv"));
    await button(page, "Classify").click();
    const rows = Array.from({ length: 9 }, (_, t) => [t, `1,${230 + t}`, `1,${700 - t}`, "1,111"].join("\t"));
    await choose(page, fileOf(["time\tax\tay\taz", ...rows].join("\n")));
    await button(page.getByRole("alert"), "comma").click();
    await page.getByText("1 prediction").waitFor();
    await choose(page, input("gaps.csv"));
    await page.getByText("12 predictions").waitFor();
    await page.getByLabel("Role of label").selectOption("ignored");
    await page.getByText("agree with their own labels").waitFor({ state: "detached" });
    await page.getByText("12 predictions").waitFor();
  });

  inPage("takes a TRAIN and TEST pair, and a recipe", async (page) => {
    await choose(page, [
      fileOf(tableOf(curves({ seed: 2, each: 4 })), "a_TEST.csv"),
      fileOf(tableOf(curves({ each: 4 })), "a_TRAIN.csv"),
    ]);
    await page.getByText("12 of them to test on").waitFor();
    await choose(page, fileOf(writeRecipe({ fit: { method: "pca" } }), "recipe.json"));
    await page.getByText(/2 files; method: pca.*12 of the 24 trials were held out/).waitFor();
    await page.locator(".score").click();
    await page.getByText(/tested with .*test/).waitFor();
  });

  inPage("shows a recipe's view and saves it again, or says why it cannot", async (page) => {
    const recipe = (view) => fileOf(writeRecipe({ view }), "recipe.json");
    const view = { classes: ["squat"], along: [2, 1], aligned: true, trials: 4 };
    await choose(page, recipe(view));
    await fitted(page, input("clean.csv"));
    await page.getByText(/of the 6 trials were held out.*aligned to its own class/).waitFor();
    await page.getByRole("img", { name: "Axis 2 against" }).waitFor();
    await button(page, "Keep").click();
    assert.deepEqual(JSON.parse(await saved(page, "Save recipe")).view, view);
    await saved(page, "Save model");
    await button(page, "Data").click();
    await choose(page, recipe({ classes: "jump" }));
    assert.match(await page.getByRole("alert").textContent(), /"jump", but the data has/);
    await button(page, "Reset the view").click();
    await page.getByRole("alert").waitFor({ state: "detached" });
  });

  inPage("shows labels that hold HTML or formulas as text", async (page) => {
    const hostile = "<img src=x onerror=alert(1)>&";
    await fitted(page, fileOf(clean.replaceAll("squat", hostile).replaceAll("lunge", "=1+1")));
    await page.getByRole("checkbox", { name: hostile }).waitFor();
    const svg = String(await saved(page, "Save trajectories as SVG"));
    await button(page, "Keep").click();
    const report = String(await saved(page, "Save report"));
    for (const file of [svg, report]) assert.ok(file.includes("&lt;img src=x") && !file.includes("<img"));
    assert.match(String(await saved(page, "Save predictions")), /,'=1\+1,/);
    assert.equal(await page.locator("img").count(), 0);
  });

  inPage("warns on leaving or opening other data, only while the model is unsaved", async (page) => {
    const warns = () => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
    await fitted(page, input("clean.csv"));
    assert.equal(await warns(), true);
    await button(page, "Data").click();
    const [question] = await Promise.all([
      page.waitForEvent("dialog").then(async (dialog) => {
        await dialog.dismiss();
        return dialog.message();
      }),
      choose(page, input("gaps.csv")),
    ]);
    assert.match(question, /has not been saved/);
    await button(page, "Keep").click();
    await saved(page, "Save model");
    assert.equal(await warns(), false);
  });

  inPage("draws the example, cancels a fit, fits again and selects a trial", async (page) => {
    await button(page, "Try an example (simulated)").click();
    await page.locator(".score").waitFor();
    await button(page, "Data").click();
    await page.getByLabel("Method").selectOption("mmsda");
    await page.getByText("More options").click();
    await page.getByLabel("States").fill("40"); // Minutes of work, so the cancel cannot come too late.
    await button(page, "Fit").click();
    await button(page, "Cancel fitting").click();
    await page.getByLabel("Method").selectOption("ltlda");
    await page.getByLabel("States").fill("");
    await button(page, "Fit").click();
    await page.getByText("simulated example; method: ltlda.").waitFor();
    await settled(page);
    assert.ok((await pixels(page.locator("canvas.scene"), palette)).every((count) => count > 100));

    // Trials pass through the middle of the plot, so a click there selects one.
    await page
      .locator("seqlens-app")
      .evaluate((app) => app.addEventListener("seqlens-select", ({ detail }) => (document.title = detail.ids.join())));
    await page.getByRole("application", { name: "Trajectories" }).click();
    assert.match(await page.title(), /^P\d\d [\w -]+ \d+$/);
    assert.ok(
      (await page.getByRole("listbox").getByRole("option", { selected: true }).textContent()).startsWith(
        await page.title(),
      ),
    );
  });

  inPage("links cells, rows, trajectories and raw channels, by keyboard", async (page) => {
    await fitted(page, input("clean.csv"));
    const picture = () => page.locator("canvas.scene").evaluate((canvas) => canvas.toDataURL());
    await button(page, "Evaluate").press("Enter");
    await button(page, "squat taken for squat: 6 sequences").press("Enter");
    await page.getByRole("heading", { name: "Sequences (6)" }).waitFor();
    await page.locator("[role=listbox]:focus").waitFor();
    await settled(page);
    const before = await picture();
    await page.getByRole("listbox").press("ArrowDown");
    const id = await page
      .getByRole("listbox")
      .getByRole("option", { selected: true })
      .locator("span")
      .first()
      .textContent();
    await page.getByRole("img", { name: `The channels of ${id}` }).waitFor();
    const selected = await picture();
    await page.getByRole("application").press("+");
    assert.equal(new Set([before, selected, await picture()]).size, 3);
    await page.getByLabel("Moment").press("End");
    await page.getByText("100%", { exact: true }).waitFor();
    assert.ok((await pixels(page.locator("canvas.overlay"), palette.slice(0, 2))).every((count) => count > 50));
  });

  for (const [colorScheme, width] of [
    ["light", 1440],
    ["dark", 390],
  ]) {
    const check = async (page) => {
      await page.evaluate(axe.source);
      const audit = async () => {
        await settled(page);
        const { violations } = await page.evaluate(() => globalThis.axe.run());
        const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
        assert.deepEqual(
          serious.map(({ id, nodes }) => [id, nodes[0].html]),
          [],
        );
        assert.equal(await page.locator(".content").evaluate((box) => box.scrollWidth - box.clientWidth), 0);
      };
      await audit();
      await fitted(page, input("clean.csv"));
      for (const tab of ["Data", "Explore", "Evaluate", "Explain", "Keep", "Classify"]) {
        await button(page, tab).click();
        await audit();
      }
      await choose(page, input("gaps.csv"));
      await button(page, "Save as CSV").waitFor();
      await audit();
    };
    inPage(`passes axe-core and fits the width, ${colorScheme} at ${width} px`, check, {
      colorScheme,
      width,
    });
  }
});
