// The elements, in pages that are served from a sub-path on loopback.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, extname, join } from "node:path";
import { after, before, describe, test } from "node:test";
import { button, launch, needsChromium, palette, pixels, settled, visit } from "./chromium.js";
import { trialFiles, zip } from "./planted.js";
import { doTheWholeTask, dropAFolder } from "./researcher.js";
import { root } from "./support.js";

const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** A static host with no special headers. */
async function serve(folder) {
  const server = createServer(async ({ url }, response) => {
    if (url.endsWith("/silence")) return;
    const body = await readFile(join(folder, basename(decodeURI(url.split("?")[0])))).catch(() => undefined);
    response
      .writeHead(body ? 200 : 404, { "content-type": types[extname(url)] ?? "application/octet-stream" })
      .end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return { server, base: `http://127.0.0.1:${server.address().port}/lab/study/` };
}

describe("the embeddable elements", needsChromium, () => {
  let browser, folder, site, other;
  before(async () => {
    folder = mkdtempSync(join(tmpdir(), "seqlens-"));
    execFileSync(process.execPath, [join(root, "examples/site/make.js"), folder]);
    [browser, site, other] = await Promise.all([launch(), serve(folder), serve(folder)]);
  });
  after(async () => {
    await browser?.close();
    for (const host of [site, other]) host?.server.close().closeAllConnections();
    rmSync(folder, { recursive: true, force: true });
  });

  /** A host page with the policy that docs/reference/embedding.md gives, whose styles would wreck anything they reached. */
  async function host(t, body, scripts = site.base, images = "blob: data:") {
    const policy = `default-src 'none'; script-src ${scripts} 'wasm-unsafe-eval'; worker-src blob:; connect-src 'self'; img-src ${images}; style-src 'self'`;
    writeFileSync(
      join(folder, "host.css"),
      "body { font-size: 60px; letter-spacing: 1em } button, canvas { display: none }",
    );
    writeFileSync(
      join(folder, "host.html"),
      `<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${policy}">
      <link rel="icon" href="data:,"><link rel="stylesheet" href="host.css">
      <script src="${scripts}seqlens-embed.js"></script>${body}`,
    );
    const visited = await visit(browser, `${site.base}host.html`);
    t.after(() => visited.page.close());
    const beyondTheHost = () => visited.requests.filter((request) => !/host\.(html|css)$/.test(request)).sort();
    return { ...visited, beyondTheHost };
  }

  const gets = (base, ...names) => names.map((name) => `GET ${base}${name}`);

  test("the app does the researcher's whole task, and gets only its own files", async (t) => {
    const { page, faults, beyondTheHost } = await host(t, "<seqlens-app></seqlens-app>");
    await doTheWholeTask(t, page.locator("seqlens-app"));
    assert.deepEqual([beyondTheHost(), faults], [gets(site.base, "seqlens-embed.js", "seqlens-engine.js"), []]);
    assert.equal(await button(page, "Keep").evaluate((element) => getComputedStyle(element).letterSpacing), "normal");
  });

  test("the app reads a dropped folder without file handles, as other browsers must", async (t) => {
    const { page } = await host(t, "<seqlens-app></seqlens-app>");
    await page.evaluate(() => delete DataTransferItem.prototype.getAsFileSystemHandle);
    await dropAFolder(page, t);
  });

  test("two apps keep apart, with the script on another origin", async (t) => {
    writeFileSync(join(folder, "a.zip"), zip(trialFiles()));
    writeFileSync(join(folder, "bé.zip"), zip(trialFiles({ labels: ["left", "right"] })));
    const recipe = JSON.stringify({ format: "seqlens-recipe", version: 1, fit: { method: "pca" } });
    const apps = `<seqlens-app src="a.zip"></seqlens-app><seqlens-app src="bé.zip?v=2" recipe='${recipe}'></seqlens-app>`;
    const { page, faults, beyondTheHost } = await host(t, apps, other.base);
    const [first, second] = await page.locator("seqlens-app").all();
    await first.getByText(/a\.zip; method: ltlda \(seqlens's variant\).*these 3 classes/).waitFor();
    await second.getByText(/bé\.zip; method: pca.*these 2 classes/).waitFor();
    const wanted = [
      ...gets(other.base, "seqlens-embed.js", "seqlens-engine.js"),
      ...gets(site.base, "a.zip", "b%C3%A9.zip?v=2"),
    ];
    assert.deepEqual([beyondTheHost(), faults], [wanted.sort(), []]);
  });

  test("a plot takes the host's colours, and says what is wrong with its source", async (t) => {
    const { page } = await host(t, '<seqlens-plot src="result.json"></seqlens-plot>');
    const plot = page.locator("seqlens-plot");
    await plot.locator("canvas.scene").waitFor();
    await plot.evaluate((element) => {
      element.style.setProperty("--seqlens-palette", "#ff00ff, rgb(0, 255, 255)");
      element.setAttribute("theme", "dark");
    });
    await plot.locator(".frame.dark").waitFor();
    await settled(plot);
    assert.ok((await pixels(plot.locator("canvas.scene"), ["#ff00ff", "#00ffff"])).every((count) => count > 300));
    for (const [src, message] of [
      ["live.json", "no seqlens result file"],
      ["host.html", "host.html: the server sent a web page in its place"],
      ["host.css", "host.css is no seqlens result file"],
      ["gone.json", "gone.json: status 404"],
    ]) {
      await plot.evaluate((element, src) => element.setAttribute("src", src), src);
      await plot.getByRole("alert").getByText(message).waitFor();
    }
    await plot.evaluate((element) => element.toggleAttribute("hidden"));
    assert.equal(await plot.isVisible(), false);
  });

  /** Gives the messages of the page's error events from now on. */
  async function errorsOf(page) {
    const list = await page.evaluateHandle(() => {
      const messages = [];
      addEventListener("seqlens-error", ({ detail }) => messages.push(detail.error.message));
      return messages;
    });
    return () => list.jsonValue();
  }

  const add = (page, html) => page.evaluate((html) => document.body.insertAdjacentHTML("beforeend", html), html);

  test("a plot takes a height, keeps what a script showed, and says when a PNG is forbidden", async (t) => {
    const body =
      '<seqlens-app height="3000"></seqlens-app><seqlens-plot src="result.json" height="400"></seqlens-plot>';
    const { page, beyondTheHost } = await host(t, body, site.base, "data:");
    const [plot, errors] = [page.locator("seqlens-plot"), await errorsOf(page)];
    assert.equal((await plot.boundingBox()).height, 400);
    const result = { ...JSON.parse(await readFile(join(folder, "result.json"), "utf8")), about: "From a script." };
    await plot.evaluate((element, result) => element.show(result), result);
    await plot.scrollIntoViewIfNeeded();
    await plot.getByText("From a script.").waitFor();
    await button(plot, "Save trajectories as PNG").click();
    await plot.getByRole("alert").getByText("needs img-src blob:").waitFor();
    assert.match((await errors()).join(), /forbids making a PNG/);
    assert.ok(!beyondTheHost().some((request) => request.includes("result.json")));
  });

  test("an app with a bad recipe fits nothing, and a silent server is given up on", async (t) => {
    const { page, beyondTheHost } = await host(t, "");
    const errors = await errorsOf(page);
    await add(page, '<seqlens-app height="200" src="simulated-study.npz" recipe="{fit: 1}"></seqlens-app>');
    await page.getByRole("alert").getByText("no usable recipe").waitFor();
    await page.clock.install();
    await add(page, '<seqlens-plot src="silence"></seqlens-plot>');
    await page.getByText("Loading the plot").waitFor();
    await page.clock.fastForward("00:31");
    await page.getByRole("alert").getByText("sent nothing for 30 seconds").waitFor();
    assert.match((await errors()).join(), /no usable recipe.*,cannot load silence/);
    assert.ok(!beyondTheHost().some((request) => request.includes("npz")));
  });

  test("the example site draws without the engine, takes a live trajectory, and starts the app in sight", async (t) => {
    const { page, requests, faults } = await visit(browser, `${site.base}index.html`);
    t.after(() => page.close());
    const plot = page.locator("seqlens-plot");
    // Only the top of the plot comes into sight, so the workbench below it stays far away.
    await plot.evaluate((element) => scrollBy(0, element.getBoundingClientRect().top - innerHeight + 100));
    await plot.getByText("Simulated data.").waitFor();
    await settled(plot);
    assert.ok((await pixels(plot.locator("canvas.scene"), palette)).every((count) => count > 100));
    const live = async () => (await pixels(plot.locator("canvas.overlay"), ["#1b2230"]))[0];
    assert.equal(await live(), 0);
    const frames = JSON.parse(await readFile(join(folder, "live.json"), "utf8"));
    await plot.evaluate((element, frames) => element.push(...frames), frames);
    assert.ok((await live()) > 500);
    assert.deepEqual(
      requests.filter((request) => /engine|npz/.test(request)),
      [],
    );

    await page.locator("seqlens-app").scrollIntoViewIfNeeded();
    await page.getByText("of 720 held-out trials were right").waitFor();
    assert.deepEqual(faults, []);
  });
});
