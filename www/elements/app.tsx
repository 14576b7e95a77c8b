import { effect } from "@preact/signals";
import type { Job } from "../ui/job.js";
import { Session } from "../workbench/session.js";
import { locate, simulated, sourceOf } from "../workbench/source.js";
import { Workbench } from "../workbench/workbench.js";
import { SeqlensElement } from "./element.js";

/** The whole workbench. */
export class AppElement extends SeqlensElement {
  #session: Session | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener("beforeunload", this.#warn);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener("beforeunload", this.#warn);
  }

  protected override async start(): Promise<void> {
    this.#session ??= this.#announcing(new Session());
    const session = this.#session;
    const [src, recipe] = [this.getAttribute("src"), this.getAttribute("recipe")];
    session.attempt.value = undefined;
    if (recipe) await session.openRecipe(new File([recipe], "this site's recipe"));
    if (src) {
      const file = await session.fetching.run(({ signal }) => this.fetchSource(src, signal));
      if (file) await session.readAndFit({ ...sourceOf([file], session.recipeReading), published: true });
    } else if (this.hasAttribute("example")) {
      await session.readAndFit(simulated);
    }
  }

  protected override content() {
    const switchTheme = () => this.setAttribute("theme", this.isDark ? "light" : "dark");
    return <Workbench session={this.#session as Session} onSwitchTheme={switchTheme} />;
  }

  /** Turns the session's changes into events. */
  #announcing(session: Session): Session {
    const announce = <Result,>(job: Job<Result>, name?: string, detail?: (result: Result) => unknown) => {
      job.error.subscribe((error) => error && this.emit("error", { error }));
      job.result.subscribe((result) => result && name && this.emit(name, detail?.(result)));
    };
    announce(session.describing);
    announce(session.fetching);
    announce(session.reading, "load", ({ summary }) => ({ summary }));
    announce(session.fitting, "fit", ({ model }) => ({ model }));
    announce(session.evaluating, "evaluate", ({ report }) => ({ report }));
    announce(session.classifying, "classify", ({ prediction }) => ({ prediction }));
    effect(() => {
      const fitted = session.fitting.result.value;
      return fitted?.exploration.display.selected.subscribe((selected) => {
        const ids = [...selected].map((index) => locate(fitted.loaded, index)).map(([data, at]) => data.ids[at]);
        this.emit("select", { ids });
      });
    });
    return session;
  }

  readonly #warn = (event: Event): void => {
    if (this.#session?.unsaved.value) event.preventDefault();
  };
}
