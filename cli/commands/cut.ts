import { cut, exportData } from "../../wasm/js/api.js";
import { badCall } from "../arguments.js";
import { type Command, outputFlags } from "../command.js";
import { loadData } from "../inputs.js";
import { dataExtensions, formatOf, writeOutput } from "../output.js";
import { count } from "../terminal.js";

export const cutCommand: Command = {
  summary: "Cut the events of long recordings into trials, for the other commands.",
  usage: "DATA... [--events FILE] -o trials.csv",
  operands: [1, Number.POSITIVE_INFINITY],
  takes: ["cut", "load"],
  flags: outputFlags(`Where to write the trials, as ${dataExtensions}.`),
  async run(call) {
    const output = call.flag("output");
    if (!output) throw badCall("cut needs an `output`, such as -o trials.csv");
    const format = formatOf(output, "csv");
    const trials = await cut(await loadData(call, call.operands), undefined, call.options("cut"));
    call.tell(trials.notes);
    await writeOutput(call, output, "data", await exportData(trials, format));
    return { json: { output, sequences: trials.length }, text: `Wrote ${count(trials.length, "trial")} to ${output}.` };
  },
};
