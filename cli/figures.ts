import { extname } from "node:path";
import type { Figure } from "../www/figures/figure.js";
import { badCall } from "./arguments.js";
import { writeOutput } from "./output.js";

type Drawing = typeof import("./drawing.js");

/**
 * Refuses a name that is no figure's before any work is done, and returns a function that
 * saves figures under it. An SVG file gets the first of them, and an HTML report all.
 */
export function figureSaver(path: string) {
  const extension = extname(path).toLowerCase();
  if (![".svg", ".html"].includes(extension)) throw badCall(`\`output\` must end in .svg or .html, unlike ${path}`);
  return async (title: string, choose: (drawing: Drawing) => [Figure, ...Figure[]]): Promise<void> => {
    const drawing = await import("./drawing.js");
    const { document, figureFile, reportFile } = drawing;
    const figures = choose(drawing);
    const sections = [{ title: "Figures", figures }];
    writeOutput(path, extension === ".svg" ? figureFile(document, figures[0]) : reportFile(document, title, sections));
  };
}
