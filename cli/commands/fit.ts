import { fit, type LabelSuggestion, type Model } from "../../wasm/js/api.js";
import { methodTitle } from "../../www/figures/findings.js";
import { changesOf } from "../../www/figures/tuning.js";
import { flagOf } from "../arguments.js";
import { type Command, outputFlags } from "../command.js";
import { describeScanningModel } from "../events.js";
import { loadData } from "../inputs.js";
import { guardOutput, writeOutput } from "../output.js";
import { count, percent, table } from "../terminal.js";

export const fitCommand: Command = {
  summary: "Learn a model from labelled recordings.",
  usage: "DATA... [--scan] -o model.json",
  operands: [1, Number.POSITIVE_INFINITY],
  takes: ["fit", "scan", "load"],
  flags: outputFlags("Where to save the model."),
  async run(call) {
    const output = call.flag("output");
    if (output) guardOutput(call, output, "model");
    const data = await loadData(call, call.operands);
    const model = await fit(data, { ...call.options("fit", "scan"), ...call.working("Fitting") });
    call.tell(model.notes);
    if (output) await writeOutput(call, output, "model", `${JSON.stringify(model)}\n`);
    return {
      json: { ...model, output },
      text: [
        model.scans ? describeScanningModel(model) : describeModel(model, data.length),
        output ? `Saved ${output}.` : "Not saved: add -o model.json to keep it.",
      ].join("\n"),
    };
  },
};

function describeModel(model: Model, sequences: number): string {
  return [
    `Fitted ${methodTitle(model.options)} on ${count(sequences, "sequence")} of ${count(model.classes.length, "class", "classes")}.`,
    table(facts(model)),
    ...[tuning(model), ...findings(model)].filter(Boolean).map((section) => `\n${section}\n`),
  ].join("\n");
}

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

function tuning({ tuning }: Model): string {
  if (tuning.length === 0) return "";
  const spell = ([name, value]: [string, unknown]) =>
    typeof value === "boolean" ? flagOf(name).replace("--", value ? "--" : "--no-") : `${flagOf(name)} ${value}`;
  const rows = tuning.map((attempt) => [
    attempt.chosen ? "chosen" : "",
    attempt.folds,
    percent(attempt.accuracy),
    attempt.logLoss.toFixed(3),
    changesOf(attempt, tuning).map(spell).join(" "),
  ]);
  const titles = ["", "folds", "accuracy", "log loss", "options"];
  return `Tuning tried these; each later row changes the first:\n${table([titles, ...rows])}`;
}

function findings({ findings: { distrusted, mislabelled, labelNext } }: Model): string[] {
  const shown = 10;
  const section = (caption: string, titles: string[], rows: string[][]) => {
    const more = rows.length > shown ? `\n… and ${rows.length - shown} more, which --json lists.` : "";
    return rows.length === 0 ? "" : `${caption}\n${table([titles, ...rows.slice(0, shown)])}${more}`;
  };
  const seems = (doubt: LabelSuggestion) => [doubt.predicted, percent(doubt.probability)];
  const frames = (list: number[]) =>
    list
      .slice(0, shown)
      .map((frame) => frame + 1)
      .join(", ") + (list.length > shown ? ", …" : "");
  return [
    section(
      "Distrusted:",
      ["sequence", "frames"],
      distrusted.map((d) => [d.id, d.frames.length > 0 ? frames(d.frames) : "most"]),
    ),
    section(
      "These may be mislabelled:",
      ["sequence", "label", "looks like", "probability"],
      mislabelled.map((d) => [d.id, d.label ?? "", ...seems(d)]),
    ),
    section(
      "Label these next:",
      ["sequence", "looks like", "probability"],
      labelNext.map((d) => [d.id, ...seems(d)]),
    ),
  ];
}
