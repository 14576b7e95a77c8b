import { type Evaluation, evaluate } from "../../wasm/js/api.js";
import { answerOf, methodTitle } from "../../www/figures/findings.js";
import { badCall } from "../arguments.js";
import type { Command } from "../command.js";
import { describeScanEvaluation } from "../events.js";
import { figureFlags, figureSaver } from "../figures.js";
import { loadStudyData, testFlags } from "../inputs.js";
import { percent, table } from "../terminal.js";

export const evaluateCommand: Command = {
  summary: "Measure a method on sequences that it was not fitted on.",
  usage: "DATA... [--scan] [--test DATA | --folds N | --leave-one-group-out]",
  operands: [1, Number.POSITIVE_INFINITY],
  takes: ["evaluate", "fit", "scan", "load"],
  flags: [...figureFlags, ...testFlags],
  async run(call) {
    const draw = figureSaver(call);
    const [data, test] = await loadStudyData(call);
    const options = { test, ...call.options("evaluate", "fit", "scan"), ...call.working("Evaluating") };
    if (call.options("scan").scan) {
      if (call.flag("output"))
        throw badCall("with `scan` there is no figure to save as `output`; --json prints every number");
      const found = await evaluate(data, { ...options, scan: true });
      call.tell(found.notes);
      return { json: found, text: describeScanEvaluation(found) };
    }
    const report = await evaluate(data, options);
    call.tell(report.notes);
    await draw(({ evaluationFigures }) => evaluationFigures(report));
    const sections = [headline(report), perClass(report), perGroup(report), confusion(report)];
    return { json: report, text: sections.filter(Boolean).join("\n\n") };
  },
};

/** Larger tables are too long to read, and are left out. --json has them. */
const mostRows = 30;
const mostColumns = 12;

function headline(report: Evaluation): string {
  const { interval, options } = report;
  return [
    `Accuracy ${percent(report.accuracy)} (${report.correct} of ${report.tested}); chance is ${percent(report.chance)}.`,
    `95% interval over ${interval.over}: ${percent(interval.low)} to ${percent(interval.high)}.`,
    `Can the classes be told apart? ${answerOf(report)}`,
    `Method ${methodTitle(options)}, classifier ${options.classifier}; tested with ${report.protocol.description}.`,
    `Balanced accuracy ${percent(report.balancedAccuracy)}, precision ${percent(report.precision)}, ` +
      `recall ${percent(report.recall)}, F-score ${percent(report.fScore)}, MAP ${percent(report.meanAveragePrecision)}.`,
  ].join("\n");
}

function perClass({ perClass }: Evaluation): string {
  const rows = perClass.map((c) => [c.label, c.tested, percent(c.precision), percent(c.recall), percent(c.fScore)]);
  return rows.length > mostRows ? "" : table([["class", "tested", "precision", "recall", "F-score"], ...rows]);
}

function perGroup({ perGroup }: Evaluation): string {
  const rows = perGroup.map((g) => [g.group, g.tested, percent(g.accuracy)]);
  return rows.length === 0 || rows.length > mostRows ? "" : table([["group", "tested", "accuracy"], ...rows]);
}

function confusion({ classes, confusion }: Evaluation): string {
  if (classes.length <= mostColumns) {
    const rows = confusion.map((row, i) => [classes[i] ?? "", ...row.map((n) => n || "·")]);
    return table([["true \\ predicted", ...classes], ...rows]);
  }
  const mistakes = confusion
    .flatMap((row, i) =>
      row.flatMap((n, j) => (n > 0 && i !== j ? [[classes[i] ?? "", classes[j] ?? "", n] as const] : [])),
    )
    .sort((a, b) => b[2] - a[2]);
  const rows = mistakes.slice(0, 8).map((mistake) => [...mistake]);
  return rows.length === 0 ? "" : table([["most confused", "taken for", "times"], ...rows]);
}
