import { useRef } from "preact/hooks";
import type { Point } from "../figures/pen.js";
import type { Layout } from "../figures/scene/scene.js";
import type { Display } from "./display.js";
import { trialAt } from "./overlay.js";

export const gestureHelp = "Drag or use the arrow keys to move. Pinch, Ctrl-scroll or press + and − to zoom; 0 resets.";

const arrows: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** A press that moves fewer pixels than this is a click. */
const slack = 4;

/** The plot's event handlers. A plain wheel is left to scroll the page. */
export function useGestures(display: Display, layout: Layout) {
  const press = useRef<{ last: Point; travelled: number } | undefined>(undefined);
  const { x, y, width, height } = layout.lens.frame;
  const turning = (event: { shiftKey: boolean }) => layout.lens.camera.depth > 0 && !event.shiftKey;
  const pointOf = (event: MouseEvent): Point => [event.offsetX, event.offsetY];
  const release = () => {
    press.current = undefined;
    display.hovered.value = undefined;
  };
  return {
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0 || !event.isPrimary) return;
      (event.target as Element).setPointerCapture(event.pointerId);
      press.current = { last: pointOf(event), travelled: 0 };
    },
    onPointerMove(event: PointerEvent) {
      const point = pointOf(event);
      if (!press.current) {
        display.hovered.value = trialAt(layout, point)?.index;
      } else if (event.isPrimary) {
        const [across, down] = [point[0] - press.current.last[0], point[1] - press.current.last[1]];
        press.current = { last: point, travelled: press.current.travelled + Math.hypot(across, down) };
        if (press.current.travelled > slack) display.drag((2 * across) / width, (2 * down) / height, turning(event));
      }
    },
    onPointerUp(event: PointerEvent) {
      if (press.current && press.current.travelled <= slack) {
        const trial = trialAt(layout, pointOf(event));
        display.selected.value = new Set(trial ? [trial.index] : []);
      }
      release();
    },
    onPointerCancel: release,
    onPointerLeave: release,
    onDblClick: () => display.reframe(),
    onWheel(event: WheelEvent) {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const factor = Math.exp(-Math.max(-25, Math.min(event.deltaY, 25)) / 100);
      display.zoom(factor, (2 * (event.offsetX - x)) / width - 1, (2 * (event.offsetY - y)) / height - 1);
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
