import { holdOut, view } from "../../wasm/js/api.js";
import { badCall } from "../arguments.js";
import type { Command } from "../command.js";
import { figureFlag, figureSaver } from "../figures.js";
import { loadModelAndData, loadTestSet, testFlags } from "../inputs.js";
import { count } from "../terminal.js";

export const plotCommand: Command = {
  summary: "Draw recordings as trajectories on a model's axes.",
  usage: "model.json DATA... -o figure.svg|report.html",
  operands: [2, Number.POSITIVE_INFINITY],
  takes: ["view", "load"],
  flags: [
    figureFlag,
    ...testFlags,
    {
      name: "holdOut",
      kind: "boolean",
      help: "Fit again without one fold of DATA, and draw that fold dashed, as the workbench does.",
    },
    { name: "3d", kind: "boolean", help: "Draw three axes in a box." },
    { name: "panels", kind: "boolean", help: "Give each class a panel of its own." },
  ],
  async run(call) {
    const output = call.flag("output");
    if (!output) throw badCall("plot needs an `output`, such as -o figure.svg");
    const save = figureSaver(call, call.operands.slice(1));
    const [saved, data] = await loadModelAndData(call);
    const test = await loadTestSet(call, saved);
    const on = (flag: string) => call.flag(flag) === "true";
    const refit = on("holdOut") ? await holdOut(data, { ...saved.options, ...call.working("Fitting") }) : undefined;
    const shown = await view(refit?.model ?? saved, data, { test, heldOut: refit?.heldOut, ...call.options("view") });
    call.tell(shown.notes);

    await save(({ plainScene, trajectoriesFigure, panelsFigure, modelFigures }, report) => {
      const scene = plainScene(shown);
      const camera = { ...scene.camera, depth: Number(on("3d")) };
      const figure = on("panels") && shown.means.length > 0 ? panelsFigure : trajectoriesFigure;
      return [
        figure({ ...scene, camera }, `Method: ${saved.options.method}.`),
        ...(report ? modelFigures(saved, shown) : []),
      ];
    });
    const drawn = `${shown.trials.length < shown.total ? `${shown.trials.length} of ` : ""}${count(shown.total, "sequence")}`;
    return { json: { output, ...shown }, text: `Drew ${drawn} to ${output}.` };
  },
};
