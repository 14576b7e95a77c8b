import { rect } from "@observablehq/plot";
import { interpolateLab } from "d3";
import type { ChannelCurve, Span } from "../../../wasm/js/api.js";
import { type Chosen, chart, type Figure, nameScale } from "../figure.js";
import { shortNames } from "../names.js";
import { rectangle } from "../pen.js";
import { flow, type Surface, sketch } from "../svg.js";
import { marginFor, whole, widthOf } from "../text.js";
import { lookAt, type Theme } from "../theme.js";
import { type Compared, channelsByClarity, choicesOf, curveTable, narrowed, timeScale } from "./curves.js";

const mostChannels = 80;
const mostMaps = 6;
/** Outside the spans, |t| is shown in this many faint steps up to the threshold. A span gets the strong colour. */
const faintSteps = 3;

/** Level is the step, with the sign of the difference. */
function colourOf(theme: Theme, level: number): string {
  const strength = Math.abs(level) > faintSteps ? 1 : (0.3 * Math.abs(level)) / faintSteps;
  return interpolateLab(theme.paper, lookAt(theme, level > 0 ? 1 : 0).colour)(strength);
}

interface Run {
  row: number;
  from: number;
  to: number;
  level: number;
}

/** Joins the neighbouring points of one level, which keeps the drawing small. */
function runsOf({ t }: ChannelCurve, row: number, spans: Span[], threshold: number): Run[] {
  const runs: Run[] = [];
  for (const [point, value] of t.entries()) {
    const differs = spans.some(({ from, to }) => from <= point / 100 && point / 100 <= to);
    const step = differs
      ? faintSteps + 1
      : Math.min(Math.round((faintSteps * Math.abs(value)) / threshold), faintSteps);
    const [level, last, to] = [Math.sign(value) * step, runs.at(-1), Math.min(point + 0.5, 100)];
    if (last?.level === level) last.to = to;
    else runs.push({ row, from: Math.max(point - 0.5, 0), to, level });
  }
  return runs.filter(({ level }) => level !== 0);
}

/** Channels against time, coloured by the direction of the difference and by whether it passed the test. */
export function mapFigure(compared: Compared, chosen: Chosen = {}): Figure {
  const shown = narrowed(compared, chosen);
  const all = choicesOf(shown).channels ?? [];
  const clearest = new Set(channelsByClarity(shown).slice(0, mostChannels));
  const channels = all.filter((channel) => clearest.has(channel));
  const [reference = "", ...others] = shown.labels;
  const labels = others.slice(0, mostMaps);
  const caption = [
    `Strong colour marks the spans that differ from ${reference}. Faint colour shows which way t leans elsewhere, and proves nothing.`,
    channels.length < all.length && `These are the ${channels.length} clearest of ${whole(all.length)} channels.`,
    labels.length < others.length && `These are the first ${labels.length} of ${whole(others.length)} classes.`,
  ];
  return {
    name: "map",
    title: "Where and when the classes differ",
    caption: caption.filter(Boolean).join(" "),
    width: labels.length > 1 ? 980 : 720,
    table: () => curveTable(shown),
    limits: ["x"],
    choices: { ...choicesOf(compared), only: (wanted) => mapFigure(compared, wanted) },
    draw(surface) {
      const columns = Math.max(1, Math.min(labels.length, Math.floor(surface.width / (marginFor(channels) + 190))));
      const panel = { ...surface, width: Math.floor(surface.width / columns) };
      const titles = shortNames(labels, Math.floor(panel.width / 8));
      const maps = labels.map((label, i) => {
        const heading = sketch(panel, 26, (pen) => pen.text(titles[i] ?? "", [0, 17], { bold: true }));
        return flow(panel, [...(others.length > 1 ? [heading] : []), mapOf(panel, shown, label, channels)]);
      });
      return flow(surface, [key(surface, others.length > 1 ? undefined : others[0]), ...maps]);
    },
  };
}

function mapOf(
  surface: Surface,
  { curves, spans, threshold }: Compared,
  label: string,
  channels: string[],
): SVGElement {
  const { theme } = surface;
  const runs = curves.flatMap((curve) => {
    const row = channels.indexOf(curve.channel);
    const own = (other: Span) => other.label === label && other.channel === curve.channel;
    return curve.label === label && row >= 0 ? runsOf(curve, row, spans.filter(own), threshold) : [];
  });
  return chart(surface, {
    height: 44 + channels.length * (channels.length > 20 ? 13 : 22),
    marginTop: 4,
    marginLeft: marginFor(channels),
    marginRight: 18,
    x: timeScale(false),
    y: { ...nameScale(channels), padding: 0.1 },
    color: { type: "identity" },
    marks: [
      rect([...channels.keys()], { x1: 0, x2: 100, y: (row) => row, stroke: theme.grid, strokeWidth: 0.6 }),
      rect(runs, {
        x1: "from",
        x2: "to",
        y: "row",
        fill: ({ level }) => colourOf(theme, level),
        shapeRendering: "crispEdges",
      }),
    ],
  });
}

function key(surface: Surface, label: string | undefined): SVGElement {
  const place = label === undefined ? "" : ` in ${shortNames([label], Math.floor(surface.width / 14) - 14)}`;
  return sketch(surface, 24, (pen) => {
    let x = 2;
    for (const [sign, text] of [[-1, `lower${place}`] as const, [1, `higher${place}`] as const]) {
      const fill = colourOf(surface.theme, sign * (faintSteps + 1));
      pen.shape(rectangle({ x, y: 4, width: 16, height: 12 }), [0, 0], { fill });
      pen.text(text, [x + 22, 10]);
      x += 36 + widthOf(text);
    }
  });
}
