import { type Bodies, bodies, type View, type ViewOptions } from "../../../wasm/js/api.js";
import { fewestToHide, type Result, type ResultView } from "../../../wasm/js/result.js";
import { methodTitle } from "../../figures/findings.js";
import type { PlotSettings } from "../../figures/settings.js";
import { count } from "../../figures/text.js";
import { listOf, type Options } from "../../ui/setting.js";
import type { Views } from "../state/exploration.js";

/** All that the plot for a website depends on. */
export interface Publishing {
  views: Views;
  /** The recipe's `view` and `plot`. */
  options: Options;
  plot: Options;
  predicted: ReadonlyMap<number, string> | undefined;
  withTrials: boolean;
}

/** About 3 MB of a file. */
const mostCoordinates = 500_000;

/** Explore's picture and, if that shows only some classes, the same of all. */
export async function publishedResult(publishing: Publishing): Promise<Result> {
  const { views, options, plot, predicted, withTrials } = publishing;
  const classes = listOf(options.classes);
  const entries = [];
  if (classes.length > 0) entries.push(await resultView(publishing, classes));
  entries.push(await resultView(publishing, []));
  // A file's name may say who was recorded.
  const origin = views.projection.loaded.files.data.length > 0 ? "" : "Simulated data. ";
  return {
    about: `${origin}Method: ${methodTitle(views.axes.model.options)}.`,
    views: entries,
    plot,
    predicted: withTrials && predicted ? [...predicted] : undefined,
  };
}

async function resultView({ views, options, plot, withTrials }: Publishing, classes: string[]): Promise<ResultView> {
  const { projection, axes, pca } = views;
  const request: ViewOptions = { ...options, classes, ...(!withTrials && { trials: 0 }) };
  const view = await projection.view(axes, request);
  if (!withTrials) refuseIfExposing(view);
  const method = methodTitle(axes.model.options);
  return {
    bodies: await bodiesOf(views, view, classes, plot),
    title: classes.join(", ") || "All classes",
    view,
    beside: pca && { view: await projection.pcaView(axes, request, {}), method },
    liveView: axes.heldOut && (await projection.view(await projection.axes(false, {}), request)),
  };
}

/** The view of all classes carries the poses of as many trials as there is room for, the held-out first. */
async function bodiesOf(
  views: Views,
  view: View,
  classes: string[],
  { up }: PlotSettings,
): Promise<Bodies | undefined> {
  const { data, test } = views.projection.loaded;
  const skeleton = (await bodies(data, { means: false, up }))?.skeleton;
  if (!skeleton) return undefined;
  const room = mostCoordinates / (3 * skeleton.joints.length);
  const poses = Math.max(15, Math.min(Math.floor(room / view.trials.length), 100));
  const ranked = classes.length > 0 ? [] : view.trials.toSorted((a, b) => Number(b.heldOut) - Number(a.heldOut));
  const trials = ranked.slice(0, Math.floor(room / poses)).map(({ index }) => index);
  return bodies(data, { classes, trials, poses, test, up });
}

function refuseIfExposing({ means }: View): void {
  if (means.length === 0) throw new Error("without labels there are no class means to publish");
  const exposed = means.find((mean) => mean.count < fewestToHide);
  if (exposed) {
    throw new Error(
      `the mean of “${exposed.label}” is of only ${count(exposed.count, "trial")}, which it would give away`,
    );
  }
}
