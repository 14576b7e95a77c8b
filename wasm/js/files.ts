import { open, readdir, readFile, stat } from "node:fs/promises";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { NamedPart } from "./engine/platform.js";
import { messageOf, SeqlensError } from "./error.js";

/** The file at a path, or every file below a folder. */
export async function filesAt(location: string | URL): Promise<NamedPart[]> {
  const path = typeof location === "string" ? location : fileURLToPath(location);
  const name = path.replaceAll(sep, "/");
  const unreadable = (cause: unknown): never => {
    throw new SeqlensError("bad-file", `${path}: cannot be read (${messageOf(cause)})`, { file: path, cause });
  };
  const info = await stat(path).catch(unreadable);
  if (info.isDirectory()) {
    const entries = await readdir(path).catch(unreadable);
    const visible = entries.filter((entry) => !entry.startsWith(".")).sort();
    return (await Promise.all(visible.map((entry) => filesAt(join(path, entry))))).flat();
  }
  // A pipe has no size to go by.
  if (!info.isFile()) return [{ name, part: await readFile(path).catch(unreadable) }];
  const read = async (into: Uint8Array, offset: number) => {
    const file = await open(path).catch(unreadable);
    const { bytesRead } = await file.read(into, 0, into.length, offset).finally(() => file.close());
    if (bytesRead < into.length) unreadable("it changed while being read");
  };
  return [{ name, part: { byteLength: info.size, read } }];
}
