import { bodies, type Dataset, evaluate, holdOut } from "../../wasm/js/api.js";
import { methodTitle } from "../../www/figures/findings.js";
import { Projection } from "../../www/figures/projection.js";
import { plotOptions } from "../../www/figures/settings.js";
import { badCall } from "../arguments.js";
import type { Command } from "../command.js";
import { trialsFor } from "../events.js";
import { figureFlags, figureSaver, plotSettings } from "../figures.js";
import { loadModelAndData, loadTestSet, testFlags } from "../inputs.js";
import { count } from "../terminal.js";

export const plotCommand: Command = {
  summary: "Draw recordings as trajectories on a model's axes.",
  usage: "model.json DATA... -o figure.svg|report.html|numbers.csv",
  operands: [2, Number.POSITIVE_INFINITY],
  takes: ["view", "load"],
  flags: [
    // The view's `classes` and `curves` choose what these figures show.
    ...figureFlags.filter(({ name }) => name !== "showClasses" && name !== "showChannels"),
    ...testFlags,
    ...plotOptions,
    { name: "trial", kind: "text", help: "The id of a sequence to draw stronger, and as the poses." },
  ],
  async run(call) {
    const output = call.flag("output");
    if (!output) throw badCall("plot needs an `output`, such as -o figure.svg");
    const settings = plotSettings(call);
    const save = figureSaver(call, call.operands.slice(1));
    const [model, recordings] = await loadModelAndData(call);
    const testRecordings = await loadTestSet(call, model);
    const data = await trialsFor(model, recordings);
    const test = testRecordings && (await trialsFor(model, testRecordings));
    // What is fitted here classifies trials, even if the model also finds them.
    const { scan, delay, sensitivity, partial, idle, kinds, ...options } = model.options;

    const projection = new Projection({ data, test }, options);
    const axes = settings.holdOut ? await holdOut(data, { ...options, ...call.working("Fitting") }) : { model };
    const include = indexesOf(call.flag("trial"), data, test);
    const view = await projection.view(axes, { ...call.options("view"), include });
    call.tell(view.notes);
    const method = methodTitle(model.options);
    const pca = settings.pca
      ? await projection.pcaView(axes, call.options("view"), call.working("Fitting PCA"))
      : undefined;
    const testing = { ...(call.recipe.fit ?? options), ...(!test && call.recipe.evaluate), test };
    const evaluation =
      settings.colour === "error" && (await evaluate(data, { ...testing, ...call.working("Evaluating") }));
    const picture = {
      view,
      about: `Method: ${method}.`,
      beside: pca && { view: pca, method },
      predicted: evaluation ? projection.predictedIn(evaluation) : undefined,
    };

    const handling = { selected: new Set(include) };
    await save(async ({ pictureFigure, pictureFigures, modelFigures }, all) => {
      if (!all) return [pictureFigure(picture, settings, handling)];
      const classes = view.means.map(({ label }) => label);
      const trials = include.length > 0 || classes.length > 0 ? include : [0];
      const posed = { ...picture, bodies: await bodies(data, { classes, trials, test, up: settings.up }) };
      return [...pictureFigures(posed, settings, handling), ...modelFigures(model, view)];
    });
    const drawn = `${view.trials.length < view.total ? `${view.trials.length} of ` : ""}${count(view.total, "sequence")}`;
    return { json: { output, ...view }, text: `Drew ${drawn} to ${output}.` };
  },
};

/** The place of the sequence with an id, counted through the data and then the test set. Without an id, there is none. */
function indexesOf(id: string | undefined, data: Dataset, test: Dataset | undefined): number[] {
  if (id === undefined) return [];
  const index = [...data.ids, ...(test?.ids ?? [])].indexOf(id);
  if (index < 0) throw badCall(`there is no sequence "${id}"; the first is called "${data.ids[0]}"`);
  return [index];
}
