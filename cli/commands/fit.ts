import { fit, type Model } from "../../wasm/js/api.js";
import { type Command, outputFlag } from "../command.js";
import { loadData } from "../inputs.js";
import { writeOutput } from "../output.js";
import { count, table } from "../terminal.js";

export const fitCommand: Command = {
  summary: "Learn a model from labelled recordings.",
  usage: "DATA... -o model.json",
  operands: [1, Number.POSITIVE_INFINITY],
  takes: ["fit", "load"],
  flags: [outputFlag("Where to save the model.")],
  async run(call) {
    const data = await loadData(call, call.operands);
    const model = await fit(data, { ...call.options("fit"), ...call.working("Fitting") });
    call.tell(model.notes);
    const output = call.flag("output");
    if (output) writeOutput(output, `${JSON.stringify(model)}\n`);
    return {
      json: { ...model, output },
      text: [
        `Fitted ${model.options.method} on ${count(data.length, "sequence")} of ${count(model.classes.length, "class", "classes")}.`,
        table(facts(model)),
        output ? `Saved ${output}.` : "Not saved: add -o model.json to keep it.",
      ].join("\n"),
    };
  },
};

function facts({ dims, channels, eigenvalues, objective }: Model): string[][] {
  const shown = 6;
  const rows = [["  axes", `${dims}, from ${count(channels.length, "channel")}`]];
  if (eigenvalues.length > 0) {
    const leading = eigenvalues.slice(0, shown).map((value) => Number(value.toPrecision(3)));
    rows.push(["  eigenvalues", leading.join(", ") + (eigenvalues.length > shown ? ", …" : "")]);
  }
  if (objective.length > 1) {
    const [first, last] = [objective[0]?.toFixed(3), objective.at(-1)?.toFixed(3)];
    rows.push(["  objective", `${first} to ${last}, in ${objective.length} rounds`]);
  }
  return rows;
}
