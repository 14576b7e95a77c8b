import { interpolateNumber } from "d3";
import type { Path, ViewAxis } from "../../../wasm/js/api.js";
import type { Box, Point } from "../pen.js";

export interface Camera {
  /** 0 looks flat at the first two axes, and 1 at all three in a box. */
  depth: number;
  yaw: number;
  pitch: number;
  zoom: number;
  /** In units of half the frame's size. */
  panX: number;
  panY: number;
}

export const flat: Camera = { depth: 0, yaw: -0.6, pitch: 0.3, zoom: 1, panX: 0, panY: 0 };

/** A place in the view's box, which runs from -1 to 1 along each axis. */
export type Place = [x: number, y: number, z: number];

/** The frame is this many times as long as what it holds. */
export const padding = 1.1;
/** In halves of the box's height. Far enough for perspective to hint at depth without distorting. */
const eyeDistance = 12;

/** The room that trajectories get in a plot of this size. A box numbers its own edges, and needs no margins. */
export function frameIn(width: number, height: number, { depth }: Camera): Box {
  const [left, right, top, bottom] = [50, 12, 12, 42].map((margin) => margin * (1 - depth)) as [
    number,
    number,
    number,
    number,
  ];
  return { x: left, y: top, width: width - left - right, height: height - top - bottom };
}

/** Maps a view's coordinates to the screen. */
export class Lens {
  readonly toScreen: (...place: Place) => Point;
  readonly #middles: Place;
  readonly #halves: Place;

  constructor(
    readonly axes: ViewAxis[],
    readonly camera: Camera,
    readonly frame: Box,
  ) {
    const { depth, zoom, panX, panY } = camera;
    const between = (flatValue: number, deepValue: number) => interpolateNumber(flatValue, deepValue)(depth);
    const three = [0, 1, 2].map((a) => axes[a] ?? { low: 0, high: 0 });
    this.#middles = three.map(({ low, high }) => (low + high) / 2) as Place;
    this.#halves = three.map(({ low, high }) => (padding * (high - low)) / 2 || 1) as Place;

    const [halfWidth, halfHeight] = [frame.width / 2, frame.height / 2];
    const tall = between(halfHeight, Math.min(0.55 * halfHeight, 0.52 * halfWidth));
    const wide = between(halfWidth, Math.min(1.5 * tall, 0.54 * halfWidth));
    const [centreX, centreY] = [frame.x + halfWidth * (1 + panX), frame.y + halfHeight * (1 + panY - 0.1 * depth)];
    const [cosYaw, sinYaw] = [Math.cos(depth * camera.yaw), Math.sin(depth * camera.yaw)];
    const [cosPitch, sinPitch] = [Math.cos(depth * camera.pitch), Math.sin(depth * camera.pitch)];
    this.toScreen = (u, v, w) => {
      const across = wide * (u * cosYaw + w * sinYaw);
      const towards = wide * (w * cosYaw - u * sinYaw);
      const up = tall * v * cosPitch - towards * sinPitch;
      const near = tall * v * sinPitch + towards * cosPitch;
      const scale = zoom / Math.max(0.2, 1 - (depth * near) / (eyeDistance * tall));
      return [centreX + scale * across, centreY - scale * up];
    };
  }

  /** Where a value lies along an axis of the box. */
  place(axis: number, value: number): number {
    return (value - (this.#middles[axis] as number)) / (this.#halves[axis] as number);
  }

  /** The values between two places along an axis. */
  span(axis: number, from = -1, to = 1): [number, number] {
    const value = (place: number) => (this.#middles[axis] as number) + place * (this.#halves[axis] as number);
    return [value(from), value(to)];
  }

  /** A path on the screen or, with a level, its shadow at that height of the box. */
  trace(path: Path, level?: number): Point[] {
    const points = [];
    for (let at = 0; at < path.length; at += 3) {
      const up = level ?? this.place(1, path[at + 1] as number);
      points.push(this.toScreen(this.place(0, path[at] as number), up, this.place(2, path[at + 2] as number)));
    }
    return points;
  }
}

/** The point at a share of the way along a traced path. */
export function along(points: Point[], share: number): Point {
  const at = Math.min(share, 1) * (points.length - 1);
  const [[x, y], [nextX, nextY]] = [points[Math.floor(at)], points[Math.ceil(at)]] as [Point, Point];
  return [x + (at % 1) * (nextX - x), y + (at % 1) * (nextY - y)];
}

/** The part of a traced path between two shares of it. */
export function stretch(points: Point[], from: number, to: number): Point[] {
  const last = points.length - 1;
  return [along(points, from), ...points.slice(Math.floor(from * last) + 1, Math.ceil(to * last)), along(points, to)];
}
