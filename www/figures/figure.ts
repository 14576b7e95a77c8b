import { type PlotOptions, plot, type ScaleOptions } from "@observablehq/plot";
import type { Table } from "./csv.js";
import type { Range } from "./journal.js";
import { shortNames } from "./names.js";
import { type Surface, tall } from "./svg.js";

/** A picture with its words. The page, the report and the command line all show the same ones. */
export interface Figure {
  /** The stem of its file's name. */
  name: string;
  title: string;
  caption: string;
  /** The width at which it is saved, unless a journal asks for another. */
  width: number;
  draw(surface: Surface): SVGElement;
  /** The numbers behind it. */
  table(): Table;
  /** The axes whose ends a user may set. */
  limits?: ("x" | "y" | "z")[];
  /** What a user may choose from, and the figure of only the chosen. */
  choices?: Chosen & { only(chosen: Chosen): Figure };
}

export interface Chosen {
  classes?: string[] | undefined;
  channels?: string[] | undefined;
}

/** The figure with a caption that first says what it is of, whichever of its parts are chosen. */
export function withSource(figure: Figure, source: string): Figure {
  const { choices } = figure;
  const only = choices && {
    choices: { ...choices, only: (chosen: Chosen) => withSource(choices.only(chosen), source) },
  };
  return { ...figure, ...only, caption: `${source} ${figure.caption}` };
}

/** What every figure says of where it came from. One that rests on no single method names none. */
export function aboutOf(name: string, method?: string): string {
  return method ? `Data: ${name}; method: ${method}.` : `Data: ${name}.`;
}

export const axisTextSize = 11.5;

interface Scale extends ScaleOptions {
  /** Set if its values are shares, and its ticks percentages. */
  showsPercent?: boolean;
}

/** The scale with a user's limits, which are in the unit that it shows. */
function limited(scale: Scale = {}, limits: Range | undefined): ScaleOptions {
  if (!limits || scale.type === "band" || scale.type === "point") return scale;
  const domain = limits.map((limit) => (scale.showsPercent ? limit / 100 : limit));
  return { ...scale, domain, nice: false, ticks: Array.isArray(scale.ticks) ? 4 : (scale.ticks ?? 4) };
}

/** An Observable Plot chart in the theme, with the surface's stretch and limits. */
export function chart(surface: Surface, options: PlotOptions & { height: number; x?: Scale; y?: Scale }): SVGElement {
  const { document, theme, width, limits = {} } = surface;
  const { marginTop = 24, marginBottom = 38 } = options;
  const margins = marginTop + marginBottom;
  const svg = plot({
    document,
    width,
    clip: Boolean(limits.x ?? limits.y),
    ...options,
    marginTop,
    marginBottom,
    height: margins + tall(surface, options.height - margins),
    x: limited(options.x, limits.x),
    y: limited(options.y, limits.y),
  }) as SVGElement;
  // A host's policy may forbid style elements, and drawing programs ignore them.
  svg.querySelector("style")?.remove();
  svg.removeAttribute("class");
  // Plot gives its groups an aria-label, which ARIA forbids on elements that have no role.
  for (const group of svg.querySelectorAll("g[aria-label]")) group.removeAttribute("aria-label");
  const type = { "font-family": theme.font, "font-size": `${axisTextSize}`, color: theme.muted, overflow: "visible" };
  for (const [name, value] of Object.entries(type)) svg.setAttribute(name, value);
  return svg;
}

export function accuracyScale(label: string): Scale {
  return {
    showsPercent: true,
    label,
    labelAnchor: "center",
    labelArrow: false,
    domain: [0, 1],
    ticks: 5,
    tickFormat: ".0%",
  };
}

/** A band scale by index, since users' names may repeat, or look like numbers. */
export function nameScale(names: readonly string[]): ScaleOptions {
  const short = shortNames(names);
  const tickFormat = (place: number) => short[place] ?? "";
  return { type: "band", domain: [...names.keys()], tickFormat, tickSize: 0, label: null, padding: 0.25 };
}
