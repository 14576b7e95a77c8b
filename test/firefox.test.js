// The single file, opened from file:// in the system's Firefox, which Playwright cannot drive.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { launch } from "puppeteer-core";
import { evaluate, example } from "seqlens";

const executablePath = spawnSync("sh", ["-c", "command -v firefox-esr || command -v firefox"], {
  encoding: "utf8",
}).stdout.trim();
const skip = !executablePath && process.env.CI !== "true" && "there is no Firefox on PATH";

test("the page draws the example in Firefox, with Node's accuracy", { skip }, async (t) => {
  const browser = await launch({ browser: "firefox", executablePath, timeout: 120_000 });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.setViewport({ width: 1440, height: 900 });
  await page.goto(new URL("../dist/seqlens.html", import.meta.url).href);
  page.setDefaultTimeout(60_000);
  await (await page.waitForSelector("::-p-text(Try an example)")).click();
  // Waiting to be visible polls, and so sees into the shadow root.
  const score = await (await page.waitForSelector("pierce/.score", { visible: true })).evaluate(
    (element) => element.textContent,
  );
  assert.ok(score.includes(`${(100 * (await evaluate(await example())).accuracy).toFixed(1)}%`), score);
  const hasBlueLines = (canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width || 1, canvas.height || 1);
    return data.filter((red, at) => at % 4 === 0 && data[at + 2] - red > 100).length > 200;
  };
  await page.waitForFunction(
    hasBlueLines,
    { polling: 250 },
    await page.waitForSelector("pierce/canvas", { visible: true }),
  );
});
