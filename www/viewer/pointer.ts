import { useRef } from "preact/hooks";
import type { Point } from "../figures/pen.js";
import type { Layout } from "../figures/scene/scene.js";
import type { Display } from "./display.js";
import { trialAt } from "./overlay.js";

export const pointerHelp = "Drag or use the arrow keys to move. Pinch, Ctrl-scroll or press + and − to zoom; 0 resets.";

export const arrows: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** A press that moves fewer pixels than this is a click. */
const slack = 4;

/** From the first pointer that goes down to the last that comes up. */
interface Press {
  /** Where each pointer that is down was last seen, by its id. */
  pointers: Map<number, Point>;
  travelled: number;
}

/** The plot's event handlers. A plain wheel, and one finger up or down, are left to scroll the page. */
export function usePointer(display: Display, layout: Layout) {
  const press = useRef<Press>({ pointers: new Map(), travelled: 0 }).current;
  const selectedBeforeClick = useRef(display.selected.peek());
  const { x, y, width, height } = layout.lens.frame;
  const turning = (event: { shiftKey: boolean }) => layout.lens.camera.depth > 0 && !event.shiftKey;
  const pointOf = (event: MouseEvent): Point => [event.offsetX, event.offsetY];
  const zoomAt = (factor: number, [across, down]: Point) =>
    display.zoom(factor, (2 * (across - x)) / width - 1, (2 * (down - y)) / height - 1);
  const release = ({ pointerId }: PointerEvent) => {
    press.pointers.delete(pointerId);
    display.hovered.value = undefined;
  };
  return {
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0) return;
      (event.target as Element).setPointerCapture(event.pointerId);
      press.travelled = press.pointers.size > 0 ? Number.POSITIVE_INFINITY : 0; // A pinch is never a click.
      press.pointers.set(event.pointerId, pointOf(event));
    },
    onPointerMove(event: PointerEvent) {
      const [point, last] = [pointOf(event), press.pointers.get(event.pointerId)];
      if (!last) {
        display.hovered.value = trialAt(layout, point)?.index;
        return;
      }
      press.pointers.set(event.pointerId, point);
      const [across, down] = [(2 * (point[0] - last[0])) / width, (2 * (point[1] - last[1])) / height];
      const other = [...press.pointers.values()].find((one) => one !== point);
      press.travelled += distance(point, last);
      if (other) {
        // What lies between the fingers follows their midpoint, which moves half as far as one of them.
        const factor = distance(point, other) / distance(last, other);
        if (factor > 0 && Number.isFinite(factor)) zoomAt(factor, [(last[0] + other[0]) / 2, (last[1] + other[1]) / 2]);
        display.drag(across / 2, down / 2, false);
      } else if (press.travelled > slack) {
        display.drag(across, down, turning(event));
      }
    },
    onPointerUp: release,
    onPointerCancel: release,
    onPointerLeave: release,
    onMouseDown(event: MouseEvent) {
      // A double click would select text, and the next drag would then drag that text.
      if (event.detail > 1) event.preventDefault();
    },
    onClick(event: MouseEvent) {
      if (press.travelled > slack || event.detail > 1) return;
      const trial = trialAt(layout, pointOf(event));
      selectedBeforeClick.current = display.selected.value;
      display.selected.value = new Set(trial ? [trial.index] : []);
    },
    onDblClick() {
      display.selected.value = selectedBeforeClick.current; // Its first click was not meant to select.
      display.reframe();
    },
    onWheel(event: WheelEvent) {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      zoomAt(Math.exp(-Math.max(-25, Math.min(event.deltaY, 25)) / 100), pointOf(event));
    },
    onKeyDown(event: KeyboardEvent) {
      const arrow = arrows[event.key];
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (arrow) display.drag(0.08 * arrow[0], 0.08 * arrow[1], turning(event));
      else if (["+", "=", "-"].includes(event.key)) display.zoom(event.key === "-" ? 0.8 : 1.25);
      else if (event.key === "0") display.reframe();
      else if (event.key === "Escape") display.selected.value = new Set();
      else return;
      event.preventDefault();
    },
  };
}

function distance([x, y]: Point, [u, v]: Point): number {
  return Math.hypot(u - x, v - y);
}
