// Times each job through each interface: ./build.sh bench interfaces
//
// - Library: warm, with the data loaded. "plot" computes a view.
// - Command line: the whole process, which also starts and reads the file. "plot" computes a view and saves it as SVG.
// - Page: from the click until all is drawn. "fit" includes the held-out fit and the picture, "predict" includes
//   reading the file, and "plot" saves the view as SVG.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { compare, evaluate, explain, exportData, fit, inspect, load, view } from "seqlens";
import { button, choose, launch, settled, unsettled, visit } from "../test/chromium.js";
import { header, loadWorkload, milliseconds, row, timed } from "./harness.js";

type Times = Record<string, number>;

const folder = resolve(".cache/interfaces");
const [file, saved] = [`${folder}/study.csv`, `${folder}/model.json`];

/** The least of five runs, or of as many as start within two seconds. */
async function best(measure: () => Promise<number>): Promise<number> {
  const runs = [];
  for (const end = Date.now() + 2000; runs.length < 5 && Date.now() < end; ) runs.push(await measure());
  return Math.min(...runs);
}

async function timeEach(jobs: Record<string, () => unknown>): Promise<Times> {
  const times: Times = {};
  for (const [name, job] of Object.entries(jobs))
    times[name] = await best(async () => (await timed(async () => void (await job()))).seconds);
  return times;
}

function node(...args: string[]) {
  return () => execFileSync(process.execPath, args, { stdio: "ignore" });
}

async function library(): Promise<Times> {
  const data = await load(file);
  const model = await fit(data);
  return timeEach({
    "start-up": node("--input-type=module", "-e", 'import { init } from "seqlens"; await init()'),
    load: () => load(file),
    inspect: () => inspect(data),
    fit: () => fit(data),
    predict: () => model.predict(data),
    evaluate: () => evaluate(data),
    compare: () => compare(data, { methods: ["ltlda", "pca"], classifiers: ["stages"] }),
    tune: () => fit(data, { tune: true }),
    explain: () => explain(data),
    export: async () => exportData(await model.transform(data, { stages: true }), "csv"),
    plot: () => view(model, data),
  });
}

function commandLine(): Promise<Times> {
  const seqlens = (...args: string[]) => node("dist/cli.js", ...args);
  return timeEach({
    "start-up": seqlens("fit", "--help"),
    inspect: seqlens("inspect", file),
    fit: seqlens("fit", file, "-o", saved),
    predict: seqlens("predict", saved, file),
    evaluate: seqlens("evaluate", file),
    compare: seqlens("compare", file, "--methods", "ltlda,pca", "--classifiers", "stages"),
    tune: seqlens("fit", file, "--tune"),
    explain: seqlens("explain", file),
    export: seqlens("transform", saved, file, "-o", `${folder}/projected.csv`),
    plot: seqlens("plot", saved, file, "-o", `${folder}/figure.svg`),
  });
}

/** Timed in the page, since Playwright polls too seldom. The evaluation that follows a fit is not waited for. */
async function inPage(page: Page, event: "click" | "change", act: () => Promise<unknown>): Promise<number> {
  await settled(page);
  const took = page.evaluate(
    async ([event, busy]) => {
      const root = document.querySelector("seqlens-app")?.shadowRoot as ShadowRoot;
      await new Promise((begun) => root.addEventListener(event, begun, { capture: true, once: true }));
      const begin = performance.now();
      const frame = () => new Promise(requestAnimationFrame);
      // The page examines chosen files before it shows any progress, so wait for its first change.
      if (event === "change")
        await new Promise((shown) => new MutationObserver(shown).observe(root, { childList: true, subtree: true }));
      await frame();
      const laterEvaluation = root.querySelector("[aria-label=Fitting]") && "[aria-label=Evaluating]";
      while (root.querySelector(`:is(${busy}):not(${laterEvaluation})`)) await frame();
      return (performance.now() - begin) / 1000;
    },
    [event, unsettled] as const,
  );
  await act();
  return took;
}

async function workbench(page: Page): Promise<Times> {
  const press = (name: string) => button(page, name).click();
  const click = (tab: string, name: string) => press(tab).then(() => inPage(page, "click", () => press(name)));
  const open = () => inPage(page, "change", () => choose(page, file));
  await settled(page);
  const times: Times = { "start-up": await page.evaluate(() => performance.now() / 1000) };
  times.load = await best(open);
  times.fit = await click("Data", "Fit");
  await page.locator(".score").waitFor();
  times.plot = await best(() => click("Explore", "Save trajectories as SVG"));
  // The page keeps a study's result until an option changes, so each is timed once.
  await press("Evaluate");
  await page.getByLabel("Folds").fill("4");
  times.evaluate = await click("Evaluate", "Measure again");
  for (const name of ["ltlda", "pca", "stages"]) await page.getByRole("checkbox", { name, exact: true }).check();
  times.compare = await click("Evaluate", "Compare methods");
  times.explain = await click("Explain", "Find sensors and phases");
  times.export = await best(() => click("Keep", "Save projected data"));
  times.predict = await best(() => press("Classify").then(open));
  times.tune = await click("Data", "Tune and fit");
  return times;
}

mkdirSync(folder, { recursive: true });
header("Jobs by interface, on a CSV file", "Input", "Job", "Library", "Command line", "Page");
for (const [name, part] of [
  ["vowels", "TRAIN"],
  ["arabic", "TEST"],
] as const) {
  const data = await loadWorkload(name, part);
  writeFileSync(file, await exportData(data, "csv"));
  const columns = [await library(), await commandLine()];
  const browser = await launch();
  const { page } = await visit(browser, pathToFileURL("dist/seqlens.html").href);
  columns.push(await workbench(page).finally(() => browser.close()));
  for (const job of Object.keys(columns[0] ?? {})) {
    const cells = columns.map((times) => (times[job] === undefined ? "" : milliseconds(times[job])));
    row(`${data.length} sequences of ${name}`, job, ...cells);
  }
}
