import { least, min } from "d3";
import type { Box, Point } from "../pen.js";
import { widthOf } from "../text.js";

export const labelSize = 12.5;
const lineHeight = 17;
const markerRoom = 14;

/**
 * Finds room for each path's name where the path is farthest from the others.
 * Returns the left end of each name, or nothing where no room is left.
 */
export function placeLabels(names: string[], paths: Point[][], frame: Box): (Point | undefined)[] {
  const samples = paths.map((points) => points.filter((_, i) => i % 4 === 0));
  const taken: Box[] = [];
  return names.map((name, own) => {
    const others = samples.filter((_, i) => i !== own).flat();
    const width = markerRoom + widthOf(name, labelSize);
    const candidates = (samples[own] ?? []).flatMap(([x, y]) => {
      const clearance = Math.sqrt(min(others, ([u, v]) => (u - x) ** 2 + (v - y) ** 2) ?? 0);
      return [x + 8, x - 8 - width].flatMap((left) =>
        [y - lineHeight - 3, y + 3].map((top) => ({ x: left, y: top, width, height: lineHeight, clearance })),
      );
    });
    const free = candidates.filter((box) => holds(frame, box) && !taken.some((other) => overlap(box, other)));
    const covered = (box: Box) => (paths[own] ?? []).filter(([x, y]) => overlap(box, { x, y, width: 0, height: 0 }));
    const best = least(free, (box) => 25 * covered(box).length - box.clearance);
    if (best) taken.push(best);
    return best && [best.x + markerRoom, best.y + lineHeight / 2];
  });
}

function overlap(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

function holds(outer: Box, { x, y, width, height }: Box): boolean {
  return x >= outer.x && y >= outer.y && x + width <= outer.x + outer.width && y + height <= outer.y + outer.height;
}
