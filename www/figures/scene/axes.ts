import { ticks } from "d3";
import type { Pen, Point } from "../pen.js";
import { tick } from "../text.js";
import type { Lens, Place } from "./lens.js";

function ticksOf(span: [number, number], count: number): [value: number, text: string][] {
  return ticks(...span, count).map((value) => [value, tick(value)]);
}

export function drawAxes(pen: Pen, lens: Lens): void {
  (lens.camera.depth > 0 ? drawBox : drawGrid)(pen, lens);
}

function drawGrid(pen: Pen, lens: Lens): void {
  const { x, y, width, height } = lens.frame;
  const { zoom, panX, panY } = lens.camera;
  const [rule, small] = [
    { stroke: pen.theme.grid, width: 1 },
    { colour: pen.theme.muted, size: 11.5 },
  ];
  for (const [value, text] of ticksOf(lens.span(0, (-1 - panX) / zoom, (1 - panX) / zoom), Math.max(3, width / 100))) {
    const [across] = lens.toScreen(lens.place(0, value), 0, 0);
    pen.shape(`M0,0v${height}`, [across, y], rule);
    pen.text(text, [across, y + height + 12], { ...small, anchor: "middle" });
  }
  for (const [value, text] of ticksOf(lens.span(1, (panY - 1) / zoom, (panY + 1) / zoom), Math.max(3, height / 80))) {
    const [, down] = lens.toScreen(0, lens.place(1, value), 0);
    pen.shape(`M0,0h${width}`, [x, down], rule);
    pen.text(text, [x - 7, down], { ...small, anchor: "end" });
  }
  pen.shape(`M0,0v${height}h${width}`, [x, y], { stroke: pen.theme.muted, width: 1, opacity: 0.6 });
  pen.text(lens.axes[0]?.title ?? "", [x + width / 2, y + height + 32], { ...small, anchor: "middle" });
  pen.text(lens.axes[1]?.title ?? "", [10, y + height / 2], { ...small, anchor: "middle", upright: true });
}

/** Rules the floor and the two far walls, and numbers three near edges. */
function drawBox(pen: Pen, lens: Lens): void {
  const { yaw, depth } = lens.camera;
  const far: Place = [Math.sign(Math.sin(depth * yaw)) || 1, -1, -Math.sign(Math.cos(depth * yaw)) || -1];
  const screen = (place: Place): Point => lens.toScreen(...place);
  const moved = (place: Place, axis: number, to: number) => place.with(axis, to) as Place;
  const across = (place: Place, axis: number) => moved(place, axis, -(far[axis] as number));
  const small = { colour: pen.theme.muted, size: 11, anchor: "middle" } as const;

  for (const [axis, { title }] of lens.axes.entries()) {
    const [first, second] = [(axis + 1) % 3, (axis + 2) % 3];
    const rule = (at: number, opacity: number) => {
      const corner = moved(far, axis, at);
      const points = [across(corner, first), corner, across(corner, second)].map(screen);
      pen.line(points, { stroke: pen.theme.muted, width: 1, opacity });
    };
    const leftmost = screen(across(far, 0))[0] < screen(across(far, 2))[0] ? 0 : 2;
    const outward = axis === 1 ? leftmost : 2 - axis;
    const beside = (at: number, away: number) =>
      screen(moved(moved(far, axis, at), outward, -away * (far[outward] as number)));
    rule(-1, 0.4);
    rule(1, 0.4);
    for (const [value, text] of ticksOf(lens.span(axis), 4)) {
      rule(lens.place(axis, value), 0.15);
      if (depth === 1) pen.text(text, beside(lens.place(axis, value), 1.13), small);
    }
    if (depth === 1) pen.text(title, beside(0, axis === 1 ? 1.32 : 1.48), { ...small, upright: axis === 1 });
  }
}
