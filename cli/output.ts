import { chmodSync, existsSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, extname, join } from "node:path";
import { type ExportFormat, SeqlensError } from "../wasm/js/api.js";
import { messageOf } from "../wasm/js/error.js";
import { leadsTo } from "../wasm/js/files.js";
import { exportFormats } from "../wasm/js/load.js";
import { badCall } from "./arguments.js";
import type { Invocation } from "./command.js";
import { checkReplaceable, type OutputKind } from "./replaceable.js";

export const dataExtensions = exportFormats
  .map((format) => `.${format}`)
  .join(", ")
  .replace(/, (?=\S+$)/, " or ");

/** The format that a data file's name asks for. */
export function formatOf(path: string, usual: ExportFormat): ExportFormat {
  const extension = extname(path).slice(1).toLowerCase() || usual;
  const format = exportFormats.find((name) => name === extension);
  if (!format) throw badCall(`cannot write ${path}: let its name end in ${dataExtensions}`);
  return format;
}

/** Refuses, before any work is done, an output that has no place or that is one of the inputs. */
export function checkOutput(path: string, inputs: string[]): void {
  if (!existsSync(dirname(path))) throw badCall(`cannot write ${path}: there is no folder ${dirname(path)}`);
  const target = statSync(path, { throwIfNoEntry: false });
  if (target?.isDirectory()) throw badCall(`cannot write ${path}: it is a folder`);
  if (target?.isFile() && inputs.some((input) => existsSync(input) && leadsTo(input, path))) {
    throw badCall(`${path} is also an input, and would be lost; choose another \`output\``);
  }
}

/** Refuses to replace a file of another kind, unless the call forces it. Tables and data need their content to tell. */
export function guardOutput(call: Invocation, path: string, kind: OutputKind, content: string | Uint8Array = ""): void {
  if (call.flag("force") !== "true") checkReplaceable(path, kind, content);
}

export async function writeOutput(
  call: Invocation,
  path: string,
  kind: OutputKind,
  content: string | Uint8Array,
): Promise<void> {
  guardOutput(call, path, kind, content);
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if (!existing) replace(path, content);
    else if (existing.isFile()) replace(realpathSync(path), content, existing.mode);
    else await writeFile(path, content); // A pipe or a device cannot be replaced, and may keep us waiting.
  } catch (cause) {
    throw new SeqlensError("bad-file", `cannot write ${path}: ${messageOf(cause)}`, { file: path, cause });
  }
}

/** Writes the file atomically, through a rename. It is synchronous so that no signal handler can run in between. */
function replace(path: string, content: string | Uint8Array, mode?: number): void {
  const draft = join(dirname(path), `.seqlens-${process.pid}.tmp`); // A rename cannot cross devices.
  try {
    writeFileSync(draft, content, { flag: "wx", flush: true, mode });
    if (mode !== undefined) chmodSync(draft, mode); // The umask may have narrowed it.
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
