import { basename, extname } from "node:path";
import type { OptionSpec, OptionValue } from "../wasm/js/api.js";
import type { Figure } from "../www/figures/figure.js";
import { journalOptions } from "../www/figures/journal.js";
import { checkPlotSettings, type PlotSettings, plotOptions } from "../www/figures/settings.js";
import { badCall } from "./arguments.js";
import { type Invocation, outputFlags } from "./command.js";
import { guardOutput, writeOutput } from "./output.js";
import { count } from "./terminal.js";

/** Makes the figures. `all` is set for a report, and for a choice by name; a plain SVG file has room for fewer. */
type Choose = (drawing: typeof import("./drawing.js"), all: boolean) => Figure[] | Promise<Figure[]>;

export const figureFlags: OptionSpec[] = [
  ...outputFlags("Where to draw the result, as .svg or as an .html report; or .csv, for the numbers behind it."),
  { name: "figure", kind: "text", help: "Save only the figure of this name." },
  ...journalOptions,
];

/** The recipe's `plot`, under the flags. A flag also replaces what the recipe gives to single figures. */
export function plotSettings(call: Invocation): PlotSettings {
  const flags: Record<string, OptionValue> = {};
  for (const { name, kind } of [...plotOptions, ...journalOptions]) {
    const value = kind === "texts" ? call.flagList(name).join() || undefined : call.flag(name);
    if (value !== undefined) flags[name] = value;
  }
  const kept = Object.entries(call.recipe.plot ?? {}).filter(([key]) => !(key.slice(key.indexOf(".") + 1) in flags));
  return checkPlotSettings({ ...Object.fromEntries(kept), ...flags });
}

/**
 * Returns a function that saves figures to `--output`, and does nothing if that was not given.
 * The file's extension and the settings are checked now, so that a wrong one is refused before any work is done.
 */
export function figureSaver(call: Invocation, data = call.operands): (choose: Choose) => Promise<void> {
  const path = call.flag("output");
  if (path === undefined) return async () => {};
  const format = extname(path).toLowerCase();
  if (![".svg", ".html", ".csv"].includes(format))
    throw badCall(`\`output\` must end in .svg, .html or .csv, unlike ${path}`);
  if (format !== ".csv") guardOutput(call, path, format === ".svg" ? "figure" : "report");
  const plot = plotSettings(call);
  const wanted = call.flag("figure");
  const name = data.length > 1 ? count(data.length, "file") : basename(data[0] ?? "");
  return async (choose) => {
    const drawing = await import("./drawing.js");
    const { aboutOf, document, csvFile, figureFile, reportFile, tailored, withSource } = drawing;
    const offered = await choose(drawing, format === ".html" || wanted !== undefined);
    if (offered.length === 0) throw badCall("there is nothing to draw for this data; leave out `output`");
    const figures = offered
      .filter((figure) => figure.name === (wanted ?? figure.name))
      .map((figure) => withSource(figure, aboutOf(name)));
    const [first] = figures;
    if (!first)
      throw badCall(
        `there is no figure "${wanted}" of this data; there are ${offered.map((figure) => figure.name).join(", ")}`,
      );
    if (format === ".csv") return writeOutput(call, path, "table", csvFile(tailored(first, plot).table()));
    if (format === ".svg") return writeOutput(call, path, "figure", figureFile(document, figures, plot));
    return writeOutput(
      call,
      path,
      "report",
      reportFile(document, `seqlens report: ${name}`, [{ title: "Figures", figures }], plot),
    );
  };
}
