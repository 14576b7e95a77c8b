import { batch, computed, signal, untracked } from "@preact/signals";
import {
  type Comparison,
  type Control,
  compare,
  type Dataset,
  type Description,
  type Differences,
  describe,
  differences,
  type Evaluation,
  type Explanation,
  evaluate,
  explain,
  fit,
  loadModel,
  type Model,
  type OptionSpec,
  type Recipe,
  readRecipe,
  sortFiles,
} from "../../../wasm/js/api.js";
import { Live } from "../../teach/state/live.js";
import { Marking } from "../../timeline/state/marking.js";
import { savedEventsAmong } from "../../timeline/state/saved.js";
import { Derived } from "../../ui/derived.js";
import { Job, paintMs, pause } from "../../ui/job.js";
import { type Options, type Setting, setting, withOption } from "../../ui/setting.js";
import { Classification, type Classifier } from "./classification.js";
import { Exploration } from "./exploration.js";
import { type Loaded, Reader } from "./reader.js";
import { type Analysis, fromFile, type Step, type Study, studies, studyOptions, toFile, withStep } from "./recipe.js";
import { type Cut, type Files, inPathOrder, pathOf } from "./source.js";

/** The picture has the machine to itself for this long, or until it is drawn. The model is then fitted beside it. */
const headStartMs = 1500;

export type TabName = "Data" | "Timeline" | "Explore" | "Evaluate" | "Explain" | "Classify" | "Keep" | "Live";

export interface Fitted {
  loaded: Loaded;
  model: Model;
}

export interface Studied<Report> {
  loaded: Loaded;
  report: Report;
}

/**
 * One workbench's state: one set of files, one recipe, and the results that follow from them.
 * Controls write to the recipe and to nothing else. Nothing here outlives the page.
 */
export class Session {
  readonly tab = signal<TabName>("Data");
  readonly recipe = signal(fromFile());
  /** The recipe from a file, with which all data starts until it is removed. */
  readonly openedRecipe = signal<{ name: string; recipe: Recipe } | undefined>(undefined);
  readonly savedModel = signal<Model | undefined>(undefined);
  /** Whether data that came with the page is on its way to the picture, with no stop at Data. */
  readonly starting = signal(false);
  #drawing: Promise<unknown> = Promise.resolve();

  readonly describing = new Job<Description>();
  /** Fetching, listing and sorting files, and opening the models and recipes among them. */
  readonly opening = new Job();
  /** Waiting for it lets the first job use the worker that has just started, and start no other. */
  readonly #described = this.describing.run(describe);
  readonly saving = new Job();

  /** Everything that `derive` has made. */
  readonly results: Derived<unknown>[] = [];
  readonly reading = new Reader(this.step("load"));
  readonly fitting: Derived<Fitted> = this.derive("Fitting", ["fit"], async (loaded, recipe, control) => {
    // A tuned picture has to wait for the model.
    if (!recipe.fit?.tune) await Promise.race([this.#drawing, pause(headStartMs)]);
    return { loaded, model: await fit(loaded.data, { ...recipe.fit, ...control }) };
  });
  readonly evaluating = this.#study<Evaluation>("Evaluating", "evaluate", evaluate);
  readonly comparing = this.#study<Comparison>("Comparing", "compare", compare);
  readonly explaining = this.#study<Explanation>("Explaining", "explain", explain);
  readonly differing = this.derive(
    "Finding differences",
    ["differences"],
    async (loaded, recipe, control): Promise<Studied<Differences>> => ({
      loaded,
      report: await differences(loaded.data, { ...recipe.differences, ...control }),
    }),
  );
  readonly exploration: Exploration = new Exploration(this);
  readonly classification = new Classification(this.fitting);
  readonly marking = new Marking(() => {
    const [data, options] = [this.reading.latest?.recordings, this.recipe.value.scan];
    return data && { data, options };
  });
  readonly live = new Live();

  /** Whether leaving would lose a model or marks of the user's. */
  readonly unsaved = computed(
    () => this.#unsavedModel.value || this.marking.unsaved || this.classification.marking.unsaved,
  );
  readonly #unsavedModel = computed(() => {
    const fitted = this.fitting.latest;
    return fitted !== undefined && !fitted.loaded.files.published && fitted.model !== this.savedModel.value;
  });

  constructor() {
    computed(() => this.reading.latest?.files.data).subscribe((data) => data && untracked(() => this.#startOver()));
    // A failure to open or to save is about that moment, and goes when the user does something else.
    computed(() => [this.tab.value, this.recipe.value]).subscribe(() => {
      this.opening.error.value = undefined;
      this.saving.error.value = undefined;
    });
  }

  /** The options of one step of the recipe, for a form to read and write. */
  step(name: Step): Setting<Options> {
    return setting(
      () => this.recipe.value[name] ?? {},
      (options) => (this.recipe.value = withStep(this.recipe.value, name, options)),
    );
  }

  /**
   * Makes a result of the data and of some steps of the recipe. It is outdated when one of those changes,
   * and gone when other data is loaded. The work is given only these steps, so it cannot depend on more.
   */
  derive<Value>(
    label: string,
    steps: Step[],
    work: (loaded: Loaded, recipe: Recipe, control: Control) => Promise<Value>,
  ): Derived<Value> {
    const { reading, recipe } = this;
    const chosen = (): Recipe => Object.fromEntries(["load" as const, ...steps].map((s) => [s, recipe.value[s] ?? {}]));
    const result = new Derived<Value, { files: Files; recipe: Recipe }>({
      label,
      needs: reading,
      inputs: () => reading.files.value && { files: reading.files.value, recipe: chosen() },
      work: (inputs, control) => work(reading.current as Loaded, inputs.recipe, control),
      restore(inputs) {
        reading.files.value = inputs.files;
        recipe.value = { ...recipe.value, ...inputs.recipe };
      },
    });
    this.results.push(result);
    return result;
  }

  /** What the core says of one step's options, once it has started. */
  specs(step: Exclude<Step, "plot">): OptionSpec[] {
    return this.describing.result.value?.options[step] ?? [];
  }

  /** The studies whose results follow from the recipe as it is. */
  get studiesDone(): Analysis[] {
    const results = {
      evaluate: this.evaluating,
      compare: this.comparing,
      explain: this.explaining,
      differences: this.differing,
    };
    return [...studies, "differences" as const].filter((study) => results[study].current);
  }

  /** All the work that shows its progress. */
  get tasks(): Derived<unknown>[] {
    const { reading, predicting, marking } = this.classification;
    const searches = [this.marking, marking].flatMap((each) => each.latest?.tasks ?? []);
    return [this.reading, ...this.results, reading, predicting, ...searches];
  }

  /** The recipe as it is saved. It gives the numbers of every result that is not outdated. */
  get savedRecipe(): Recipe {
    const hasTestSet = this.reading.latest?.test !== undefined;
    // Trials that were cut are replayed from a file of their own, which needs none of the recordings' options.
    const { load: _, scan: __, ...ofTrials } = this.recipe.value;
    const recipe = toFile(this.reading.latest?.files.cut ? ofTrials : this.recipe.value, hasTestSet);
    const noneToHoldOut = hasTestSet || this.exploration.views?.projection.canHoldOut === false;
    return noneToHoldOut ? { ...recipe, plot: withOption(recipe.plot ?? {}, "holdOut", undefined) } : recipe;
  }

  /** Takes whatever was dropped or chosen: a model, a recipe, files to classify, new data, or several of these. */
  async open(chosen: File[] | Promise<File[]>): Promise<void> {
    const sorted = await this.opening.run(async (control) => openOwnFiles(await chosen, control));
    if (!sorted) return;
    const { model, recipe, data, events } = sorted;
    const isStudy = recipe !== undefined && data.length > 0;
    const atClassify = this.tab.value === "Classify" && this.classification.classifier.value && !recipe;
    const classifying = !isStudy && (model || atClassify);
    if (data.length > 0 && !classifying && !this.#mayDropStudy()) return;
    if ((classifying || model) && !this.#mayDropNewMarks()) return;
    batch(() => {
      if (recipe) this.useRecipe(recipe);
      if (model) this.classification.use(model);
      if (classifying) this.tab.value = "Classify";
      if (data.length === 0) return;
      if (classifying) this.classification.open(data);
      else this.#load({ data, test: [] }, events && { events: pathOf(events) });
    });
    await (classifying ? this.classification.reading.update() : recipe ? this.fit() : this.reading.update());
  }

  /** Reads the same data again, with a table of its labels or of its events that was kept elsewhere. */
  addTable(option: "labelFile" | "events", table: File): void {
    const { files, options } = this.reading;
    if (!files.value || !this.#mayDropStudy()) return;
    const others = files.value.data.filter((file) => ![table.name, options.value[option]].includes(pathOf(file)));
    this.reading.open({ ...files.value, data: [...others, table] }, withOption(options.value, option, table.name));
  }

  /** Reads and fits data that came with the page. */
  async openPublished(get: (control: Control) => Files | Promise<Files>): Promise<void> {
    const files = await this.opening.run(async (control) => (await Promise.all([get(control), this.#described]))[0]);
    if (!files || !this.#mayDropStudy()) return;
    this.starting.value = true;
    this.#load({ ...files, published: true });
    await (files.long ? this.search() : this.fit());
  }

  /** Goes to the timeline, and finds the events that are like the marked ones. */
  async search(): Promise<void> {
    const loaded = await this.reading.update();
    this.starting.value = false;
    if (!loaded) return;
    this.tab.value = "Timeline";
    await (await this.marking.update())?.find();
  }

  /** Goes on with events as the study's trials or, without any, with the whole recordings again. */
  async cut(cut: Cut | undefined): Promise<void> {
    const files = this.reading.files.value;
    this.reading.files.value = files && { ...files, cut };
    if (!(await this.reading.update())) return;
    this.tab.value = "Data";
    // With one class, there is nothing to tell apart.
    if (cut && Object.keys(this.reading.current?.summary.classes ?? {}).length > 1) await this.fit();
  }

  classifyWith(classifier: Classifier): void {
    if (!this.#mayDropNewMarks()) return;
    this.classification.use(classifier);
    this.tab.value = "Classify";
  }

  /** Replaces every option by those of a recipe or, without one, by the defaults. */
  useRecipe(opened: { name: string; recipe: Recipe } | undefined): void {
    const recipe = fromFile(opened?.recipe);
    batch(() => {
      this.openedRecipe.value = opened;
      this.recipe.value = recipe;
    });
  }

  /** Brings the picture, the model and its accuracy up to date, and goes from Data to the picture once it is there. */
  async fit(): Promise<void> {
    if (this.recipe.value.scan?.scan && !this.reading.files.value?.cut) return this.search();
    const drawing = this.#draw();
    this.#drawing = drawing;
    const fitted = await this.fitting.update();
    await drawing;
    if (!fitted) return;
    if (this.classification.opened.value && !this.classification.marking.unsaved) this.classification.use(undefined);
    if (fitted.model.options.classifier === "none") return;
    if (fitted === this.fitting.current) await this.evaluating.update();
  }

  async #draw(): Promise<void> {
    const { projecting, viewing } = this.exploration;
    if (await projecting.update()) await viewing.update();
    batch(() => {
      this.starting.value = false;
      if (this.tab.value === "Data" && projecting.current) this.tab.value = "Explore";
    });
    await pause(paintMs);
  }

  #study<Report>(label: string, name: Study, study: (data: Dataset, options: object) => Promise<Report>) {
    return this.derive(label, ["fit", "evaluate", name], async (loaded, recipe, control): Promise<Studied<Report>> => {
      const { data, test } = loaded;
      const options = { ...recipe.fit, ...studyOptions(recipe, name, test !== undefined), test, ...control };
      return { loaded, report: await study(data, options) };
    });
  }

  #mayDropStudy(): boolean {
    const lost = this.marking.unsaved || !this.#unsavedModel.value ? "Your marks have" : "The fitted model has";
    return !this.unsaved.value || confirm(`Open other data? ${lost} not been saved.`);
  }

  #mayDropNewMarks(): boolean {
    return !this.classification.marking.unsaved || confirm("Go on? Your marks under Classify have not been saved.");
  }

  /** What was loaded stays until these have been read. */
  #load(files: Files, options?: Options): void {
    this.reading.open(files, { ...options, ...this.openedRecipe.value?.recipe.load });
  }

  /** Other data has been read, so nothing is left of the last. */
  #startOver(): void {
    batch(() => {
      for (const result of [...this.results, this.exploration.viewing, this.marking]) result.clear();
      this.classification.open(undefined);
      this.exploration.display.reset();
      this.recipe.value = { ...fromFile(this.openedRecipe.value?.recipe), load: this.reading.options.value };
      this.tab.value = "Data";
    });
  }
}

async function openOwnFiles(files: File[], control: Control) {
  if (files.length === 0) throw new Error("the folder holds no files");
  const { models, recipes, data } = await sortFiles(inPathOrder(files));
  // A study's folder may have gathered several, and its data must still open.
  const theOnly = ([first, second]: File[], kind: string) => {
    if (second && data.length === 0)
      throw new Error(`${first?.name} and ${second.name} are each a ${kind}; open one of them`);
    return second ? undefined : first;
  };
  const [model, recipe] = [theOnly(models, "model"), theOnly(recipes, "recipe")];
  return {
    data,
    events: await savedEventsAmong(data),
    model: model && { name: model.name, model: await loadModel(model, control) },
    recipe: recipe && openRecipe(recipe.name, await recipe.text()),
  };
}

/** Throws unless the text is a recipe that the page can follow. */
export function openRecipe(name: string, text: string): { name: string; recipe: Recipe } {
  return { name, recipe: fromFile(readRecipe(text)) };
}
