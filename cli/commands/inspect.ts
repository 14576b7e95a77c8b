import { inspect } from "../../wasm/js/api.js";
import type { Command } from "../command.js";
import { loadData } from "../inputs.js";
import { count, table } from "../terminal.js";

export const inspectCommand: Command = {
  summary: "Show how the data was understood.",
  usage: "DATA...",
  operands: [1, Number.POSITIVE_INFINITY],
  takes: ["load"],
  async run(call) {
    const summary = await inspect(await loadData(call, call.operands));
    const size = [
      count(summary.sequences, "sequence"),
      count(summary.frames, "frame"),
      count(summary.channels.length, "channel"),
    ];
    return {
      json: summary,
      text: `${size.join(", ")}\n\n${table([["class", "sequences"], ...Object.entries(summary.classes)])}`,
    };
  },
};
