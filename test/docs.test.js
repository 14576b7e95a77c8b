// The examples in the manual run as they stand.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { test } from "node:test";
import { root, scratch } from "./support.js";

function blocks(page, language) {
  const fenced = new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms");
  return [...readFileSync(`${root}/${page}`, "utf8").matchAll(fenced)].map((match) => match[1]);
}

for (const page of ["README.md", "docs/api.md"]) {
  test(`the scripts and commands of ${page} run`, (t) => {
    const cwd = scratch(t);
    mkdirSync(`${cwd}/node_modules`);
    symlinkSync(root, `${cwd}/node_modules/seqlens`);
    for (const name of ["study.csv", "new.csv"]) copyFileSync(`${root}/testdata/inputs/clean.csv`, `${cwd}/${name}`);
    const commands = blocks(page, "sh").flatMap((block) => block.match(/(?<=^(npx )?seqlens )[^#\n]+/gm) ?? []);
    const script = blocks(page, "js").join("\n");
    assert.ok(commands.length > 0 && script.includes("fit("));
    for (const args of [
      ...commands.map((line) => [`${root}/dist/cli.js`, ...line.trim().split(/ +/)]),
      ["--input-type=module", "-e", script],
    ]) {
      const { status, stderr } = spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
      assert.equal(status, 0, `${args.join(" ")}\n${stderr}`);
    }
  });
}
