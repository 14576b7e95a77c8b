import { symbol } from "d3";
import type { Look, Theme } from "./theme.js";

export type Point = [x: number, y: number];

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Ink {
  stroke?: string;
  fill?: string;
  width?: number;
  opacity?: number;
  dash?: number[];
}

export interface Lettering {
  colour?: string;
  size?: number;
  bold?: boolean;
  anchor?: "start" | "middle" | "end";
  /** A rim of paper, to stay legible over lines. */
  halo?: boolean;
  upright?: boolean;
}

/** What drawing needs, so that one drawing serves both the live canvas and the SVG for a paper. */
export interface Pen {
  theme: Theme;
  /** The width of the thinnest line worth drawing. */
  hairline: number;
  line(points: Point[], ink: Ink): void;
  /** Draws SVG path data about a point, turned by an angle in radians. */
  shape(outline: string, at: Point, ink: Ink, angle?: number): void;
  /** The text is centred vertically on the point. */
  text(text: string, at: Point, lettering?: Lettering): void;
  within(box: Box, draw: () => void): void;
}

/** An outline that is a disc as wide as its stroke. */
export const dot = "M0,0h.01";

export function rectangle({ x, y, width, height }: Box): string {
  return `M${x},${y}h${width}v${height}h${-width}z`;
}

export function outlineOf({ symbol: type }: Look, area: number): string {
  return symbol(type, area)() ?? "";
}

export function drawMarker(pen: Pen, look: Look, at: Point, area = 64): void {
  const outline = outlineOf(look, area);
  pen.shape(outline, at, { stroke: pen.theme.paper, width: 2.5 });
  pen.shape(outline, at, { fill: look.colour });
}
