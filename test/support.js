// What the tests share. They run against the built package, as a user would.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** The folder of public data sets, and the test option that skips without it. */
export const dataFolder = process.env.SEQLENS_DATA;
export const needsData = { skip: !dataFolder && "SEQLENS_DATA is not set" };

/** Runs the command line. */
export function seqlens(...args) {
  return spawnSync(process.execPath, [join(root, "dist/cli.js"), ...args], { encoding: "utf8", maxBuffer: 1 << 28 });
}

/** A folder that is removed when the test ends. */
export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "seqlens-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Seeded standard normal numbers. */
export function gaussian(seed) {
  let state = 7919 * seed + 1;
  const uniform = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}

/** Arrays for `fromArrays`: each class follows its own curve in the first two channels, and the rest is noise. */
export function curves({ classes = 3, each = 8, frames = 24, channels = 5, noise = 0.3, seed = 1 } = {}) {
  const random = gaussian(seed);
  const [sequences, labels, groups] = [[], [], []];
  for (let i = 0; i < classes * each; i++) {
    const [label, length] = [i % classes, frames + (i % 5)];
    const signal = (t, j) => (j < 2 ? Math.sin((Math.PI * (label + 1) * t) / length + j) : 0);
    sequences.push(
      Array.from({ length }, (_, t) => Array.from({ length: channels }, (_, j) => signal(t, j) + noise * random())),
    );
    labels.push(`c${label}`);
    groups.push(`s${Math.floor(i / classes) % 4}`);
  }
  return { sequences, labels, groups };
}
