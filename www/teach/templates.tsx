import { range } from "d3";
import { useContext, useMemo, useRef } from "preact/hooks";
import type { View } from "../../wasm/js/api.js";
import { dot, type Pen, type Point } from "../figures/pen.js";
import { drawMeans, drawNames, drawTrials } from "../figures/scene/draw.js";
import { flat, Lens, stretch } from "../figures/scene/lens.js";
import { inOrderOf } from "../figures/scene/order.js";
import { type Layout, layOut, plainScene } from "../figures/scene/scene.js";
import { ThemeContext, useGlide, useSize } from "../ui/hooks.js";
import { Canvas } from "../viewer/layer.js";
import { traceLive } from "../viewer/overlay.js";
import { turn } from "../viewer/turn.js";
import { namesOf } from "./looks.js";
import type { Teaching } from "./state/teaching.js";

/** What the model sees: each gesture's template on its axes, and the movement that is under way. */
export function Templates({ teaching }: { teaching: Teaching }) {
  const [view, names] = [teaching.learnt?.view, namesOf(teaching).join("\n")];
  const ordered = useMemo(() => view && inOrderOf(view, names.split("\n")), [view, names]);
  return (
    <div class={ordered ? "templates" : "templates empty"} aria-busy={teaching.fitting.progress !== undefined}>
      {ordered ? (
        <Picture teaching={teaching} view={ordered} />
      ) : (
        <p class="muted">A gesture's path through the model appears here after its second example.</p>
      )}
      {ordered && <p class="prompt muted">What the model sees</p>}
    </div>
  );
}

/** Seen flat, a gesture that moves along the third axis alone would be a dot. */
const oblique = { ...flat, depth: 0.4, yaw: -1.1, pitch: 0.8 };

function Picture({ teaching, view }: { teaching: Teaching; view: View }) {
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const theme = useContext(ThemeContext);
  const turned = useGlide(view, turn);
  const layout = useMemo(() => {
    const frame = { x: 14, y: 36, width: size.width - 28, height: size.height - 50 };
    return layOut(
      plainScene(turned),
      theme,
      new Lens(turned.axes, turned.axes[2]?.weights.length ? oblique : flat, frame),
    );
  }, [turned, theme, size]);
  const drawTemplates = useMemo(
    () => (pen: Pen) => {
      drawTrials(pen, layout);
      drawMeans(pen, layout);
      drawNames(pen, layout);
    },
    [layout],
  );
  return (
    <div ref={box} class="sheet" role="img" aria-label="The gestures' templates, and the movement that is under way">
      <Canvas {...size} class="scene" draw={drawTemplates} />
      <Comet {...size} teaching={teaching} layout={layout} />
    </div>
  );
}

const tailLayers = 8;

function Comet({ teaching, layout, ...size }: { teaching: Teaching; layout: Layout; width: number; height: number }) {
  const [trail, current] = [teaching.trail.value, teaching.current.value];
  const draw = (pen: Pen) => {
    const { ink, paper } = pen.theme;
    const colour = current ? layout.colours.look(current.label).colour : ink;
    // The template that the movement follows glows as far as it has come.
    for (const [{ label }, points] of layout.means) {
      if (label !== current?.label) continue;
      pen.line(stretch(points, 0, current.progress), { stroke: colour, width: 18, opacity: 0.25 });
    }
    const { x, y, width, height } = layout.lens.frame;
    const inSight = ([u, v]: Point): Point => [
      Math.max(x, Math.min(u, x + width)),
      Math.max(y, Math.min(v, y + height)),
    ];
    const points = traceLive(layout.lens, trail).map(inSight);
    // Ever shorter and wider lines on top of each other make a tail that fades.
    for (const layer of range(tailLayers)) {
      const tail = points.slice(Math.floor((layer * points.length) / tailLayers));
      pen.line(tail, { stroke: ink, width: 1.5 + (3 * layer) / tailLayers, opacity: 0.3 });
    }
    const head = points.at(-1);
    if (!head) return;
    pen.shape(dot, head, { stroke: colour, width: 30, opacity: 0.2 });
    pen.shape(dot, head, { stroke: paper, width: 17 });
    pen.shape(dot, head, { stroke: colour, width: 12 });
  };
  return <Canvas {...size} class="overlay" draw={draw} />;
}
