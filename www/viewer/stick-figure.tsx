import { useSignal } from "@preact/signals";
import { useContext, useMemo, useRef } from "preact/hooks";
import type { Skeleton, TrialPoses } from "../../wasm/js/api.js";
import { BodyLens, Silhouette, threeQuarters, type Viewpoint } from "../figures/body/lens.js";
import { drawSticks } from "../figures/body/stick.js";
import type { Box, Pen, Point } from "../figures/pen.js";
import { ThemeContext, useSize } from "../ui/hooks.js";
import type { Setting } from "../ui/setting.js";
import { Canvas } from "./layer.js";
import { arrows } from "./pointer.js";

interface StickFigureProps {
  skeleton: Skeleton;
  trial: TrialPoses;
  /** The share of the sequence to show, from 0 to 1. */
  share: number;
  colour?: string | undefined;
  /** Where it is seen from, if that is shared with something else. */
  viewpoint?: Setting<Viewpoint>;
}

/** One sequence as a stick figure that can be turned. It fills its parent's height, or else 220 px. */
export function StickFigure({ skeleton, trial, share, colour, viewpoint: shared }: StickFigureProps) {
  const own = useSignal(threeQuarters);
  const viewpoint = shared ?? own;
  const { turn, tilt } = viewpoint.value;
  const theme = useContext(ThemeContext);
  const silhouette = useMemo(
    () => new Silhouette(skeleton, [trial.poses], { turn, tilt }),
    [skeleton, trial, turn, tilt],
  );
  const draw = (pen: Pen, box: Box) =>
    drawSticks(pen, new BodyLens(silhouette, box), [{ ...trial, share, colour: colour ?? theme.ink }]);
  return <Turntable name={`${trial.id} as a stick figure`} flat={skeleton.flat} viewpoint={viewpoint} draw={draw} />;
}

interface TurntableProps {
  name: string;
  /** A body in a plane cannot be turned. */
  flat: boolean;
  viewpoint: Setting<Viewpoint>;
  draw(pen: Pen, box: Box): void;
}

/** A canvas of stick figures, which dragging and the arrow keys turn. */
export function Turntable({ name, flat, viewpoint, draw }: TurntableProps) {
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const handlers = useTurning(viewpoint);
  const steering = {
    role: "application",
    tabIndex: 0,
    "aria-label": `${name}. Drag or use the arrow keys to turn; 0 resets.`,
    ...handlers,
  } as const;
  return (
    <div class="turntable" ref={box}>
      <Canvas {...size} class="body" draw={(pen) => draw(pen, { x: 0, y: 0, ...size })} />
      <div class={flat ? "" : "surface"} {...(flat ? ({ role: "img", "aria-label": name } as const) : steering)} />
    </div>
  );
}

/** A pixel of dragging turns by a degree. */
function useTurning(viewpoint: Setting<Viewpoint>) {
  const last = useRef<Point | undefined>(undefined);
  const turnBy = (across: number, down: number) => {
    const { turn, tilt } = viewpoint.value;
    viewpoint.value = {
      turn: Math.round(turn + across) % 360,
      tilt: Math.max(0, Math.min(Math.round(tilt + down), 90)),
    };
  };
  const release = () => {
    last.current = undefined;
  };
  return {
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0 || !event.isPrimary) return;
      (event.target as Element).setPointerCapture(event.pointerId);
      last.current = [event.clientX, event.clientY];
    },
    onPointerMove({ clientX, clientY, isPrimary }: PointerEvent) {
      if (!last.current || !isPrimary) return;
      turnBy(clientX - last.current[0], clientY - last.current[1]);
      last.current = [clientX, clientY];
    },
    onPointerUp: release,
    onPointerCancel: release,
    onDblClick: () => (viewpoint.value = threeQuarters),
    onKeyDown(event: KeyboardEvent) {
      const arrow = arrows[event.key];
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (arrow) turnBy(10 * arrow[0], 10 * arrow[1]);
      else if (event.key === "0") viewpoint.value = threeQuarters;
      else return;
      event.preventDefault();
    },
  };
}
