// All that drawing needs. It is large, so it is imported only when a figure is asked for.

import { parseHTML } from "linkedom/worker";

export { comparisonFigure } from "../www/figures/comparison.js";
export { csvFile } from "../www/figures/csv.js";
export { differencesFigures } from "../www/figures/differences/figures.js";
export { evaluationFigures } from "../www/figures/evaluation.js";
export { explanationFigures } from "../www/figures/explanation.js";
export { aboutOf, withSource } from "../www/figures/figure.js";
export { figureFile, tailored } from "../www/figures/file.js";
export { modelFigures } from "../www/figures/model.js";
export { pictureFigure, pictureFigures } from "../www/figures/picture.js";
export { reportFile } from "../www/figures/report.js";

export const { document } = parseHTML("<!doctype html><html></html>");
