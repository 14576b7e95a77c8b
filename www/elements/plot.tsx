import { computed, signal } from "@preact/signals";
import { checkResult, type Result } from "../../wasm/js/result.js";
import { Select } from "../ui/controls.js";
import { Job } from "../ui/job.js";
import { Alert } from "../ui/messages.js";
import { ClassList } from "../viewer/classes.js";
import { Display } from "../viewer/display.js";
import { Viewer } from "../viewer/viewer.js";
import { SeqlensElement } from "./element.js";

/** A live trajectory keeps this many of its latest frames. */
const mostLiveFrames = 600;

/** A saved result with its views. It never loads the engine. */
export class PlotElement extends SeqlensElement {
  readonly #display = new Display();
  readonly #loading = new Job<Result>();
  readonly #place = signal(0);
  readonly #classes = signal<string[]>([]);

  /** Without the engine the axes cannot be chosen anew, so ticking classes only hides the others. */
  readonly #view = computed(() => {
    const view = this.#loading.result.value?.views[this.#place.value]?.view;
    const shown = ({ label }: { label: string }) => this.#classes.value.includes(label);
    if (!view || this.#classes.value.length === 0) return view;
    return { ...view, focused: false, means: view.means.filter(shown), trials: view.trials.filter(shown) };
  });

  constructor() {
    super();
    this.#loading.error.subscribe((error) => error && this.emit("error", { error }));
    this.#display.selected.subscribe((selected) => {
      const trials = this.#view.value?.trials.filter((trial) => selected.has(trial.index));
      if (trials) this.emit("select", { ids: trials.map((trial) => trial.id) });
    });
  }

  /** Shows a parsed result file, in place of `src`. */
  show(file: unknown): void {
    this.#load(async () => file);
  }

  /** Extends the live trajectory by frames on the model's axes, as `model.transform` gives them. */
  push(...frames: ArrayLike<number>[]): void {
    const { live } = this.#display;
    live.value = [...live.value, ...frames.map((frame) => Array.from(frame))].slice(-mostLiveFrames);
  }

  /** Removes the live trajectory. */
  clear(): void {
    this.#display.live.value = [];
  }

  protected override start(): void {
    const src = this.getAttribute("src");
    if (src) this.#load(async (signal) => JSON.parse(await (await this.fetchSource(src, signal)).text()));
  }

  async #load(get: (signal?: AbortSignal) => Promise<unknown>): Promise<void> {
    const result = await this.#loading.run(
      async ({ signal }) => checkResult(await get(signal)),
      () => this.#turnTo(0),
    );
    if (result) this.emit("load", { result });
  }

  #turnTo(place: number): void {
    this.#place.value = place;
    this.#classes.value = [];
  }

  protected override content() {
    const [result, view, error] = [this.#loading.result.value, this.#view.value, this.#loading.error.value];
    if (error) return <Alert message={error.message} />;
    if (!result || !view) return null;
    const offered = result.views[this.#place.value]?.view.means.map((mean) => mean.label);
    return (
      <div class="published">
        <ClassList view={view} labels={offered} chosen={this.#classes} display={this.#display} />
        <Viewer view={view} display={this.#display} about={result.about} clocks={["share", "real"]}>
          {result.views.length > 1 && (
            <Select
              label="View"
              value={this.#place.value}
              choices={result.views.map(({ title }, place) => [place, title] as const)}
              onChange={(place) => this.#turnTo(place)}
            />
          )}
        </Viewer>
      </div>
    );
  }
}
