import { batch, computed, effect, signal } from "@preact/signals";
import { type Bodies, bodies, type Control, type TrialPoses, type View } from "../../../wasm/js/api.js";
import { aboutOf } from "../../figures/figure.js";
import { methodTitle } from "../../figures/findings.js";
import type { Picture } from "../../figures/picture.js";
import { type Axes, Projection } from "../../figures/projection.js";
import { Derived } from "../../ui/derived.js";
import { paintMs, pause } from "../../ui/job.js";
import { listOptionOf, type Options, optionOf, type Setting, setting, withOption } from "../../ui/setting.js";
import { Display } from "../../viewer/display.js";
import { type Loaded, locate } from "./reader.js";
import type { Session } from "./session.js";

/** More selected trials than this are no longer told apart. */
const mostPinned = 300;

interface Request {
  projection: Projection<Loaded>;
  options: Options;
  holdingOut: boolean;
  besidePca: boolean;
  include: number[];
}

export interface Views {
  projection: Projection<Loaded>;
  axes: Axes;
  main: View;
  pca: View | undefined;
}

/** The picture of the data. Its settings are the recipe's `view` and `plot`, and it follows them at once. */
export class Exploration {
  readonly display: Display;
  /** None stands for all. */
  readonly classes: Setting<string[]>;
  /** None stands for the best axes for the classes. */
  readonly along: Setting<number[]>;
  /** The channels to draw against time. None stands for the view's axes. */
  readonly curves: Setting<string[]>;
  readonly holdingOut: Setting<boolean>;
  readonly besidePca: Setting<boolean>;

  /** It takes less than the model does, so the picture comes first. */
  readonly projecting: Derived<Projection<Loaded>>;
  readonly viewing: Derived<Views, Request>;

  /** The class means as stick figures, if the channels form a body. They follow the trajectories, which do not wait. */
  readonly posingMeans = new Derived({
    inputs: () => {
      const { projection, main } = this.views ?? {};
      if (!projection || !main) return undefined;
      const { data, test } = projection.loaded;
      return { data, test, classes: main.means.map(({ label }) => label), up: this.display.settings.up };
    },
    async work({ data, ...request }) {
      await pause(paintMs);
      return { data, means: await bodies(data, request) };
    },
  });
  /** The poses of the selected trial or, while there are no classes to show, of the first. */
  readonly #posing = new Derived({
    inputs: () => {
      const [projection, means] = [this.views?.projection, this.meanBodies];
      const [index = means?.means.length === 0 ? 0 : undefined] = this.display.selected.value;
      if (!projection || !means || index === undefined) return undefined;
      return { data: projection.loaded.data, test: projection.loaded.test, trials: [index], up: means.skeleton.up };
    },
    // It is not cancelled, since ending a worker costs more than it does.
    work: async ({ data, ...request }): Promise<TrialPoses[]> =>
      (await bodies(data, { ...request, means: false }))?.trials ?? [],
  });
  readonly #bodies = computed(() => {
    const means = this.meanBodies;
    return means && { ...means, trials: this.#posing.current ?? [] };
  });

  readonly #session: Session;
  /** Selected sequences that thinning would drop. */
  readonly #pinned = signal<number[]>([]);
  #lastView: Promise<unknown> = Promise.resolve();

  constructor(session: Session) {
    const [view, plot] = [session.step("view"), session.step("plot")];
    this.#session = session;
    this.display = new Display(plot, optionOf<boolean>(view, "aligned", false));
    this.classes = listOptionOf(view, "classes", (labels) => labels);
    this.along = listOptionOf(view, "along", (axes) => axes.map(Number));
    this.curves = listOptionOf(view, "curves", (channels) => channels);
    this.besidePca = optionOf<boolean>(plot, "pca", false);
    // Both values are written down, since the page's default is not the command line's.
    this.holdingOut = setting(
      () => plot.value.holdOut === true,
      (holdOut) => (plot.value = { ...plot.value, holdOut }),
    );

    this.projecting = session.derive("Fitting", ["fit"], async (loaded, { fit = {} }, control) => {
      const tuned = fit.tune ? await session.fitting.update() : undefined;
      if (fit.tune && !tuned) throw session.fitting.error ?? new Error("tuning was cancelled");
      const projection = new Projection(loaded, tuned?.model.options ?? fit);
      if (tuned) projection.adopt(tuned.model);
      await projection.axes(this.holdingOut.value, control);
      return projection;
    });
    const latest = computed(() => this.projecting.latest);
    this.viewing = new Derived({
      inputs: () =>
        latest.value && {
          projection: latest.value,
          options: view.value,
          holdingOut: this.holdingOut.value,
          besidePca: this.besidePca.value,
          include: this.#pinned.value,
        },
      work: (request, control) => this.#inTurn(request, control),
    });
    latest.subscribe(() => this.#deselect());
    this.viewing.follow();
    this.posingMeans.follow();
    this.#posing.follow();
    effect(() => this.#pinSelected());
    effect(() => {
      const model = session.fitting.current?.model;
      if (model) this.projecting.current?.adopt(model);
    });
  }

  /** The views on show. They may lag behind the settings for a moment, but never belong to an earlier fit. */
  get views(): Views | undefined {
    const views = this.viewing.latest;
    return views?.projection === this.projecting.latest ? views : undefined;
  }

  /** Like the views, they may lag behind for a moment, but are never of other data. */
  get meanBodies(): Bodies | undefined {
    const posed = this.posingMeans.latest;
    return posed?.data === this.views?.projection.loaded.data ? posed?.means : undefined;
  }

  /** What each sequence was taken for while it was held out, by its index in a view. */
  readonly predicted = computed(() => {
    const report = this.#session.evaluating.current?.report;
    return report && this.projecting.current?.predictedIn(report);
  });

  get picture(): Picture | undefined {
    if (!this.views) return undefined;
    const { projection, axes, main, pca } = this.views;
    const method = methodTitle(axes.model.options);
    const beside = pca && { view: pca, method };
    return {
      view: main,
      beside,
      bodies: this.#bodies.value,
      awaitsBodies: this.posingMeans.progress !== undefined && projection.loaded.data.points.length > 0,
      about: aboutOf(projection.loaded.name, method),
      predicted: this.predicted.value,
    };
  }

  /** Drops the view's options, as when they name classes or axes that this fit lacks. */
  showPlainly(): void {
    batch(() => {
      this.#session.step("view").value = {};
      this.display.plot.value = withOption(this.display.plot.value, "up", undefined);
    });
  }

  /** Shows the sequences of one cell of the confusion matrix. */
  showConfused(label: string, predicted: string): void {
    const loaded = this.projecting.current?.loaded;
    if (!loaded) return;
    const cell = [...(this.predicted.value ?? [])].filter(([index, guess]) => {
      const [data, at] = locate(loaded, index);
      return data.labels?.[at] === label && guess === predicted;
    });
    batch(() => {
      this.classes.value = label === predicted ? [] : [label, predicted];
      this.display.selected.value = new Set(cell.map(([index]) => index));
      this.#session.tab.value = "Explore";
    });
  }

  /** Cancelling ends a worker, which costs more than a view does. So each waits for the last, unless it is outdated by then. */
  #inTurn(request: Request, control: Control): Promise<Views> {
    const views = this.#lastView.then(() => {
      control.signal?.throwIfAborted();
      return makeViews(request, control);
    });
    this.#lastView = views.catch(() => {});
    return views;
  }

  #deselect(): void {
    this.display.selected.value = new Set();
    this.display.hovered.value = undefined;
    this.#pinned.value = [];
  }

  #pinSelected(): void {
    const selected = [...this.display.selected.value].slice(0, mostPinned);
    const shown = this.views?.main;
    if (!shown || shown.trials.length === shown.total) return;
    const present = new Set([...shown.trials.map((trial) => trial.index), ...this.#pinned.peek()]);
    if (selected.some((index) => !present.has(index))) this.#pinned.value = selected;
  }
}

async function makeViews({ projection, options, holdingOut, besidePca, include }: Request, control: Control) {
  const axes = await projection.axes(holdingOut, control);
  const request = { ...options, include };
  const main = await projection.view(axes, request);
  const pca = besidePca ? await projection.pcaView(axes, request, control) : undefined;
  return { projection, axes, main, pca };
}
