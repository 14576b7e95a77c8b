// Stick figures and the settings for a journal, in Chromium.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { crc32 } from "node:zlib";
import axe from "axe-core";
import { loadModel, readRecipe } from "seqlens";
import {
  button,
  choose,
  fileOf,
  fitted,
  launch,
  needsChromium,
  palette,
  pixels,
  saved,
  visit,
  workbenchTests,
} from "./chromium.js";
import { bodyStudy } from "./moving.js";
import { root } from "./support.js";

const imageOf = (scope) => scope.locator("canvas.body").evaluate((canvas) => canvas.toDataURL());

/** Whether each of the first three classes has a stick figure. */
async function figuresIn(scope) {
  await scope.locator("canvas.body[width]").waitFor();
  return (await pixels(scope.locator("canvas.body"), palette.slice(0, 3))).map((count) => count > 40);
}

describe("stick figures and journal figures", needsChromium, () => {
  const inPage = workbenchTests({ test, before, after });
  const open = async (page) => {
    await fitted(page, fileOf((await bodyStudy()).csv));
    assert.deepEqual(await figuresIn(page), [true, true, true]);
  };
  let published;

  inPage("the body follows the scrubber, the ticks, the selection and the keys", async (page) => {
    await open(page);
    const images = new Set([await imageOf(page)]);
    const changes = async (action) => {
      await action;
      await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))));
      const image = await imageOf(page);
      assert.ok(!images.has(image), `step ${images.size} drew nothing new`);
      images.add(image);
    };
    await changes(page.getByLabel("Moment").fill("0.1"));
    await changes(page.getByLabel("Moment").fill("0.6"));
    await changes(button(page, "Apart").click());
    await changes(page.getByRole("application", { name: /mean poses/ }).press("ArrowRight"));

    await page.getByText("P01 lunge 2", { exact: true }).click();
    await page.getByText("The stick figure is one trial").waitFor();
    assert.deepEqual(await figuresIn(page), [true, false, false]);
    await button(page, "Set up poses for a journal").click();
    assert.match(String(await saved(page, "Save poses as SVG")), /Poses of P01 lunge 2/);
    await page.keyboard.press("Escape");

    await button(page, "Keep").click();
    const means = JSON.parse(await saved(page, "Save plot for a website"));
    assert.deepEqual([means.views[0].bodies.means.length, means.views[0].bodies.trials], [3, []]);
    await page.getByLabel("Include trials").check();
    published = JSON.parse(await saved(page, "Save plot for a website"));
    assert.equal(published.views[0].bodies.trials.length, 144);
  });

  inPage("positions can be anchored beside the Fit button", async (page) => {
    await choose(page, fileOf((await bodyStudy()).csv));
    await page.getByLabel("Anchor").selectOption("yes");
    await button(page, "Fit").click();
    await button(page, "Keep").click();
    assert.equal((await loadModel(await saved(page, "Save model"))).options.anchor, true);
  });

  inPage("a file without labels shows its body at once", async (page) => {
    const { sequences, channels } = (await bodyStudy()).data.toArrays();
    await choose(
      page,
      fileOf([channels, ...sequences[0]].map((row, t) => `${t === 0 ? "time" : t / 25},${row}\n`).join("")),
    );
    await page.locator("canvas.body[width]").waitFor();
    await page.getByRole("img", { name: "Poses of" }).getByText("% of movement").waitFor();
    assert.ok((await pixels(page.locator("canvas.body"), ["#1b2230"]))[0] > 300);
  });

  inPage("a journal's settings reach the SVG, the PNG and the recipe", async (page) => {
    await open(page);
    await button(page, "Set up trajectories for a journal").click();
    const dialog = page.getByRole("dialog");
    const type = async (label, text) => {
      await dialog.getByLabel(label, { exact: true }).fill(text);
      await page.keyboard.press("Enter");
    };
    await type("Width", "3");
    assert.match(await dialog.getByRole("alert").textContent(), /from 40 to 1000/);
    for (const [label, text] of Object.entries({ Width: "85", Title: "Squats", "X limits": "-20 to 20,5" }))
      await type(label, text);
    await dialog.locator('svg[width="85mm"]').getByText("Squats", { exact: true }).waitFor();
    await page.evaluate(axe.source);
    assert.deepEqual(await page.evaluate(async () => (await axe.run()).violations.map(({ id }) => id)), []);

    const png = await saved(dialog, "Save trajectories as PNG");
    const chunk = png.subarray(37, 50);
    const dpi = Math.round(0.0254 * chunk.readUInt32BE(4));
    assert.deepEqual([png.readUInt32BE(16), chunk.toString("latin1", 0, 4), dpi], [2008, "pHYs", 600]);
    assert.equal(png.readUInt32BE(50), crc32(chunk));
    assert.match(String(await saved(dialog, "Save trajectories as CSV")), /^class,line,trial,.*\nlunge,mean,/);
    await button(dialog, "Close").click();

    await button(page, "Evaluate").click();
    const confusion = String(await saved(page, "Save confusion as SVG"));
    assert.match(confusion, /^<svg[^>]* width="85mm"(?!.*Squats)/s);
    assert.match(confusion, /method: ltlda \(seqlens/);
    await button(page, "Keep").click();
    assert.deepEqual(readRecipe(String(await saved(page, "Save recipe"))).plot, {
      holdOut: true,
      width: 85,
      "trajectories.title": "Squats",
      "trajectories.xLimits": [-20, 20.5],
    });
  });

  test("<seqlens-plot> shows a result's body without the engine, and still opens the first release's results", async (t) => {
    const browser = await launch();
    t.after(() => browser.close());
    const { page, faults } = await visit(browser, "data:text/html,<seqlens-plot></seqlens-plot>");
    await page.addScriptTag({ path: join(root, "dist/seqlens-embed.js") });
    const show = (result) => page.locator("seqlens-plot").evaluate((plot, file) => plot.show(file), result);
    await show(published);
    assert.deepEqual(await figuresIn(page), [true, true, true]);

    await show(JSON.parse(readFileSync(join(root, "testdata/results/v1.json"), "utf8")));
    await page.getByText("2 of 12 trials drawn").waitFor();
    assert.ok((await pixels(page.locator("canvas.scene"), palette.slice(0, 2))).every((count) => count > 100));
    assert.deepEqual([await page.locator("canvas.body").count(), faults], [0, []]);
  });
});
