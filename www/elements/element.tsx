import { signal } from "@preact/signals";
import { type ComponentChildren, render } from "preact";
import { useErrorBoundary, useState } from "preact/hooks";
import { dark, light, type Theme } from "../figures/theme.js";
import styles from "../styles/all.css";
import { FailureContext, ThemeContext } from "../ui/hooks.js";
import { Alert } from "../ui/messages.js";
import { notePress } from "../ui/press.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
// A constructed style sheet works under any Content Security Policy of the host. A style element would need
// its permission.
const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

/** What the elements share: isolated styles, a theme, events, and a start that waits until they are in sight. */
export abstract class SeqlensElement extends HTMLElement {
  static observedAttributes = ["src", "theme", "height"];

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #theme = signal(light);
  readonly #heightSheet = new CSSStyleSheet();
  readonly #watcher = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && this.#show(),
    {
      rootMargin: "200px",
    },
  );
  #started = false;

  /** Does what `src` asks for: first when the element comes into sight, and then whenever it changes. */
  protected abstract start(): void;
  protected abstract content(): ComponentChildren;

  connectedCallback(): void {
    this.#root.adoptedStyleSheets = [sheet, this.#heightSheet];
    prefersDark.addEventListener("change", this.#readTheme);
    this.#watcher.observe(this);
  }

  disconnectedCallback(): void {
    prefersDark.removeEventListener("change", this.#readTheme);
    this.#watcher.disconnect();
    render(null, this.#root);
  }

  attributeChangedCallback(name: string): void {
    if (name === "theme") this.#readTheme();
    else if (name === "height") this.#readHeight();
    else if (this.#started) this.start();
  }

  protected get isDark(): boolean {
    return (this.getAttribute("theme") ?? (prefersDark.matches ? "dark" : "light")) === "dark";
  }

  protected emit(name: string, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(`seqlens-${name}`, { detail, bubbles: true, composed: true }));
  }

  /** Starts the element, unless it has started. */
  protected begin(): void {
    if (this.#started) return;
    this.#started = true;
    this.start();
  }

  #show(): void {
    this.#watcher.disconnect();
    this.#readTheme();
    this.begin();
    const onFailure = (error: Error) => this.emit("error", { error });
    render(<Frame theme={() => this.#theme.value} content={() => this.content()} onFailure={onFailure} />, this.#root);
  }

  /** As on an image, a bare number is in pixels, and the host's own CSS wins over it. */
  #readHeight(): void {
    const given = this.getAttribute("height") ?? "";
    const height = /^[\d.]+$/.test(given) ? `${given}px` : given;
    this.#heightSheet.replaceSync(CSS.supports("height", height) ? `:host { height: ${height} }` : "");
  }

  readonly #readTheme = (): void => {
    const base = this.isDark ? dark : light;
    const variable = (name: string) => getComputedStyle(this).getPropertyValue(`--seqlens-${name}`).trim();
    const overrides = (["paper", "ink", "muted", "grid", "font"] as const).map((key) => [
      key,
      variable(key) || base[key],
    ]);
    const palette = variable("palette").match(/[^\s,(]+(\([^)]*\))?/g) ?? base.palette;
    this.#theme.value = { ...base, ...Object.fromEntries(overrides), palette };
  };
}

interface FrameProps {
  theme(): Theme;
  content(): ComponentChildren;
  onFailure(error: Error): void;
}

function Frame({ theme: current, content, onFailure }: FrameProps) {
  const theme = current();
  const [error] = useErrorBoundary(onFailure);
  const [failure, setFailure] = useState<Error | undefined>(undefined);
  const fail = (cause: Error) => {
    setFailure(cause);
    onFailure(cause);
  };
  const { paper, ink, muted, grid, font, scheme } = theme;
  const style = {
    "--paper": paper,
    "--ink": ink,
    "--muted": muted,
    "--grid": grid,
    "--font": font,
    colorScheme: scheme,
  };
  return (
    <ThemeContext.Provider value={theme}>
      <div class={`frame ${scheme}`} style={style} onMouseDownCapture={notePress}>
        <FailureContext.Provider value={fail}>
          {error ? <Alert message={`this cannot be shown: ${error.message}`} /> : content()}
        </FailureContext.Provider>
        {failure && (
          <div class="toast">
            <Alert message={failure.message} onDismiss={() => setFailure(undefined)} />
          </div>
        )}
      </div>
    </ThemeContext.Provider>
  );
}
