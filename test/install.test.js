// The package as a stranger installs it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { build, createServer, preview } from "vite";
import { launch, needsChromium, visit } from "./chromium.js";
import { root, scratch } from "./support.js";

const study = `${root}/testdata/inputs/clean.csv`;
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });

function install(t, source) {
  const folder = scratch(t);
  writeFileSync(`${folder}/package.json`, '{ "type": "module" }');
  run(folder, "npm", "install", "--no-audit", "--no-fund", source);
  return folder;
}

/** Packs a copy, since packing here would rebuild dist/ under the other tests. */
function installTarball(t) {
  const copy = scratch(t);
  const manifest = JSON.parse(readFileSync(`${root}/package.json`));
  for (const path of manifest.files) cpSync(`${root}/${path}`, `${copy}/${path}`, { recursive: true });
  writeFileSync(`${copy}/package.json`, JSON.stringify({ ...manifest, scripts: {} }));
  return install(t, `${copy}/${run(copy, "npm", "pack", "--silent").trim()}`);
}

function assertRunsTheMainJob(folder) {
  run(folder, "npx", "seqlens", "fit", study, "-o", "model.json");
  run(folder, "npx", "seqlens", "plot", "model.json", study, "-o", "figure.svg");
  assert.match(readFileSync(`${folder}/figure.svg`, "utf8"), /<svg/);
  const script = `import { evaluate, load } from "seqlens"; console.log((await evaluate(await load(${JSON.stringify(study)}))).accuracy);`;
  assert.equal(run(folder, process.execPath, "--input-type=module", "-e", script), "1\n");
}

test("the tarball runs through npx and import, brings no other package, and has full types", (t) => {
  const folder = installTarball(t);
  assertRunsTheMainJob(folder);
  assert.equal(run(folder, "npm", "ls", "--all", "--parseable").trim().split("\n").length, 2);
  writeFileSync(
    `${folder}/use.ts`,
    `import { fit, load } from "seqlens";
     const data = await load("study.csv");
     export const labels: string[] = (await (await fit(data, { dims: 3 })).predict(data)).labels;
     // @ts-expect-error
     await fit(data, { method: "magic" });`,
  );
  run(folder, `${root}/node_modules/.bin/tsc`, "--strict", "--noEmit", "--module", "nodenext", "use.ts");
});

test("a git URL builds itself, and runs", { skip: !existsSync(`${root}/.git`) && "this is no git checkout" }, (t) => {
  assertRunsTheMainJob(install(t, `git+${pathToFileURL(root)}`));
});

const pageOf = (from) => `<link rel="icon" href="data:,"><script type="module">
  import { evaluate, load } from "${from}";
  const bytes = new TextEncoder().encode(${JSON.stringify(readFileSync(study, "utf8"))});
  load({ name: "study.csv", bytes }).then(evaluate).then(({ correct }) => { document.body.innerHTML = "<output>" + correct + "</output>"; });
</script>`;

test("it works in Vite's dev server and build, and from a plain module script", needsChromium, async (t) => {
  const folder = installTarball(t);
  const browser = await launch();
  t.after(() => browser.close());
  const assertWorks = async (server, path = "") => {
    t.after(() => server.close());
    const { page, faults } = await visit(browser, server.resolvedUrls.local[0] + path);
    assert.deepEqual([await page.locator("output").textContent(), faults], ["12", []]);
    await page.close();
  };
  const place = { host: "127.0.0.1", port: 0 };
  const config = { root: folder, logLevel: "error", server: place, preview: place };
  writeFileSync(`${folder}/index.html`, pageOf("seqlens"));
  await assertWorks(await (await createServer(config)).listen());
  await build(config);
  cpSync(`${folder}/node_modules/seqlens/dist`, `${folder}/dist/seqlens`, { recursive: true });
  writeFileSync(`${folder}/dist/plain.html`, pageOf("./seqlens/browser.js"));
  const built = await preview(config);
  await assertWorks(built);
  await assertWorks(built, "plain.html");
});
