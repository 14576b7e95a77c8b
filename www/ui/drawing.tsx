import type { ComponentChildren } from "preact";
import { useContext, useEffect, useMemo, useRef } from "preact/hooks";
import { messageOf } from "../../wasm/js/error.js";
import { type Figure, withSource } from "../figures/figure.js";
import { tailored } from "../figures/file.js";
import type { Surface } from "../figures/svg.js";
import { Card, Scroller } from "./controls.js";
import { ThemeContext, useSize } from "./hooks.js";
import { PlotContext, SaveFigure } from "./journal.js";
import { Alert } from "./messages.js";

interface DrawingProps {
  label: string;
  /** It is called again whenever it, the width or the theme changes. */
  draw(surface: Surface): SVGElement;
}

export function Drawing({ label, draw }: DrawingProps) {
  const box = useRef<HTMLDivElement>(null);
  const { width } = useSize(box);
  const theme = useContext(ThemeContext);
  useEffect(() => {
    if (width === 0) return;
    // Each drawing runs in a task of its own, which keeps a page full of them responsive.
    const task = setTimeout(() => {
      const svg = draw({ document, theme, width });
      svg.setAttribute("role", svg.querySelector("[role=button]") ? "group" : "img");
      svg.setAttribute("aria-label", label);
      box.current?.replaceChildren(svg);
    });
    return () => clearTimeout(task);
  }, [draw, label, theme, width]);
  return <div class="drawing" ref={box} />;
}

interface FigureCardProps {
  figure: Figure;
  /** What a saved copy must say of the data. */
  about: string;
  children?: ComponentChildren;
}

export function FigureCard({ figure, about, children }: FigureCardProps) {
  const plot = useContext(PlotContext).value;
  const [shown, problem] = useMemo((): [Figure, string?] => {
    try {
      return [tailored(figure, plot)];
    } catch (error) {
      return [figure, messageOf(error)]; // A recipe may name classes that this data lacks.
    }
  }, [figure, plot]);
  const { name, title, caption, draw, width } = shown;
  const actions = <SaveFigure name={name} figure={() => withSource(figure, about)} />;
  return (
    <Card title={title} actions={actions} class={width > 620 ? "wide" : ""}>
      {problem && <Alert message={problem} />}
      <Scroller label={title}>
        <Drawing label={title} draw={draw} />
      </Scroller>
      <p class="caption">
        {caption} {children}
      </p>
    </Card>
  );
}
