import { readFile } from "node:fs/promises";
import { type Dataset, load, loadModel, type Model, type OptionSpec, SeqlensError } from "../wasm/js/api.js";
import { messageOf } from "../wasm/js/error.js";
import type { Invocation } from "./command.js";

/** Loads data with the call's reading options, and passes on what the reader has to say. */
export async function loadData(call: Invocation, paths: string[], like?: Model | Dataset): Promise<Dataset> {
  const data = await load(paths, { ...call.options("load"), like, ...call.working("Reading") });
  call.tell(data.notes);
  return data;
}

/** For the commands that take `MODEL DATA...`. */
export async function loadModelAndData(call: Invocation): Promise<[Model, Dataset]> {
  const [path = "", ...paths] = call.operands;
  const model = await readFile(path)
    .then(loadModel)
    .catch((cause) => {
      const code = cause instanceof SeqlensError ? cause.code : "bad-file";
      throw new SeqlensError(code, `${path}: ${messageOf(cause)}`, { file: path, cause });
    });
  return [model, await loadData(call, paths, model)];
}

export const testFlag: OptionSpec = {
  name: "test",
  kind: "text",
  help: "A file or folder to test on, in place of cross-validation. Repeat it for several.",
};

/** For the studies: the data and, if one was given, the test set. */
export async function loadStudyData(call: Invocation): Promise<[Dataset, Dataset | undefined]> {
  const data = await loadData(call, call.operands);
  const paths = call.flagList("test");
  return [data, paths.length > 0 ? await loadData(call, paths, data) : undefined];
}
