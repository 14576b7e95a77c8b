import { basename } from "node:path";
import { holdOut, view } from "../../wasm/js/api.js";
import { badCall } from "../arguments.js";
import { type Command, outputFlag } from "../command.js";
import { figureSaver } from "../figures.js";
import { loadData, loadModelAndData, testFlag } from "../inputs.js";
import { count } from "../terminal.js";

export const plotCommand: Command = {
  summary: "Draw recordings as trajectories on a model's axes.",
  usage: "model.json DATA... -o figure.svg|report.html",
  operands: [2, Number.POSITIVE_INFINITY],
  takes: ["view", "load"],
  flags: [
    outputFlag("Where to write the figure, as .svg, or a report with more figures, as .html."),
    { ...testFlag, help: "A file or folder that the model was not fitted on, drawn dashed. Repeat it for several." },
    {
      name: "holdOut",
      kind: "boolean",
      help: "Fit again without one fold of DATA, and draw that fold dashed, as the workbench does.",
    },
    { name: "3d", kind: "boolean", help: "Draw three axes in a box." },
  ],
  async run(call) {
    const output = call.flag("output");
    if (!output) throw badCall("plot needs an `output`, such as -o figure.svg");
    const save = figureSaver(output);
    const [saved, data] = await loadModelAndData(call);
    const tests = call.flagList("test");
    const test = tests.length > 0 ? await loadData(call, tests, saved) : undefined;
    const refit = call.flag("holdOut") === "true" ? await holdOut(saved, data, call.working("Fitting")) : undefined;
    const shown = await view(refit?.model ?? saved, data, { test, heldOut: refit?.heldOut, ...call.options("view") });
    call.tell(shown.notes);

    const source = call.operands.slice(1).map((path) => basename(path));
    const title = source.length > 1 ? count(source.length, "file") : source.join();
    await save(title, ({ plainScene, trajectoriesFigure, alignmentFigure, modelFigures }) => {
      const scene = plainScene(shown);
      const camera = { ...scene.camera, depth: Number(call.flag("3d") === "true") };
      return [
        trajectoriesFigure({ ...scene, camera }, `Data: ${title}; method: ${saved.options.method}.`),
        ...(shown.points > 1 && shown.means.length > 0 ? [alignmentFigure(shown)] : []),
        ...modelFigures(saved),
      ];
    });
    const drawn = `${shown.trials.length < shown.total ? `${shown.trials.length} of ` : ""}${count(shown.total, "sequence")}`;
    return { json: { output, ...shown }, text: `Drew ${drawn} to ${output}.` };
  },
};
