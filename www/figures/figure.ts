import { type PlotOptions, plot } from "@observablehq/plot";
import { flow, type Surface, serialize, sizeOf, sketch } from "./svg.js";
import { wrap } from "./text.js";
import { light } from "./theme.js";

/** A picture with its words. The page, the report and the command line all show the same ones. */
export interface Figure {
  /** The stem of its file's name. */
  name: string;
  title: string;
  caption: string;
  /** The width at which it is saved. */
  width: number;
  draw(surface: Surface): SVGElement;
}

/** An Observable Plot chart in the theme. */
export function chart({ document, theme, width }: Surface, options: PlotOptions): SVGElement {
  const svg = plot({ document, width, marginBottom: 38, marginTop: 24, ...options }) as SVGElement;
  // A host's policy may forbid style elements, and drawing programs ignore them.
  svg.querySelector("style")?.remove();
  svg.removeAttribute("class");
  // Plot labels its groups, which ARIA forbids on elements that have no role.
  for (const group of svg.querySelectorAll("g[aria-label]")) group.removeAttribute("aria-label");
  const type = { "font-family": theme.font, "font-size": "11.5", color: theme.muted, overflow: "visible" };
  for (const [name, value] of Object.entries(type)) svg.setAttribute(name, value);
  return svg;
}

/** A figure as an SVG file: on white, with its title and caption. */
export function figureFile(document: Document, figure: Figure): string {
  const margin = 20;
  const surface = { document, theme: light, width: figure.width };
  const lines = wrap(figure.caption, figure.width, 11);
  const body = flow(surface, [
    sketch(surface, 30, (pen) => pen.text(figure.title, [0, 10], { size: 15, bold: true })),
    figure.draw(surface),
    sketch(surface, 10 + 15 * lines.length, (pen) => {
      for (const [i, line] of lines.entries()) pen.text(line, [0, 17 + 15 * i], { size: 11, colour: light.muted });
    }),
  ]);
  const [width, height] = [figure.width + 2 * margin, sizeOf(body).height + 2 * margin];
  const page = sketch({ ...surface, width }, height, (pen) => {
    pen.shape(`M0,0h${width}v${height}H0z`, [0, 0], { fill: light.paper });
  });
  for (const side of ["x", "y"]) body.setAttribute(side, String(margin));
  page.append(body);
  return `${serialize(page)}\n`;
}
