import {
  existsSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { SeqlensError } from "../wasm/js/api.js";
import { messageOf } from "../wasm/js/error.js";
import { badCall } from "./arguments.js";

/** Refuses, before any work is done, an output that cannot be written or that is one of the inputs. */
export function checkOutput(path: string, inputs: string[]): void {
  if (!existsSync(dirname(path))) throw badCall(`cannot write ${path}: there is no folder ${dirname(path)}`);
  const target = statSync(path, { throwIfNoEntry: false });
  if (target?.isDirectory()) throw badCall(`cannot write ${path}: it is a folder`);
  if (target?.isFile() && inputs.some((input) => holds(input, target))) {
    throw badCall(`${path} is also an input, and would be lost; choose another \`output\``);
  }
}

function holds(path: string, file: Stats): boolean {
  const found = statSync(path, { throwIfNoEntry: false });
  if (found?.isDirectory()) return readdirSync(path).some((entry) => holds(join(path, entry), file));
  return found?.dev === file.dev && found.ino === file.ino;
}

/** Replaces a file whole or not at all. It is synchronous so that no signal handler can run in between. */
export function writeOutput(path: string, content: string | Uint8Array): void {
  const existing = statSync(path, { throwIfNoEntry: false });
  const target = existing?.isFile() ? realpathSync(path) : path;
  const draft = join(dirname(target), `.${basename(target)}.${process.pid}.tmp`);
  try {
    if (existing && !existing.isFile()) {
      writeFileSync(path, content); // A pipe or a device cannot be replaced.
      return;
    }
    writeFileSync(draft, content, { flag: "wx", flush: true, mode: existing?.mode });
    renameSync(draft, target);
  } catch (cause) {
    rmSync(draft, { force: true });
    throw new SeqlensError("bad-file", `cannot write ${path}: ${messageOf(cause)}`, { file: path, cause });
  }
}
