import { interpolateNumber } from "d3";
import { useContext, useMemo, useRef } from "preact/hooks";
import type { View } from "../../wasm/js/api.js";
import type { Pen } from "../figures/pen.js";
import { sceneOf } from "../figures/picture.js";
import type { Predicted } from "../figures/scene/colouring.js";
import { drawScene } from "../figures/scene/draw.js";
import { type Layout, type Limits, layOut, lensFor } from "../figures/scene/scene.js";
import { count } from "../figures/text.js";
import { ThemeContext, useGlide, useSize } from "../ui/hooks.js";
import type { Display } from "./display.js";
import { Canvas, type Size } from "./layer.js";
import { drawHovered, drawLive, drawPlayhead, drawSpotlit } from "./overlay.js";
import { pointerHelp, usePointer } from "./pointer.js";
import { turn } from "./turn.js";

interface StageProps {
  view: View;
  display: Display;
  predicted?: Predicted | undefined;
  title?: string | undefined;
  limits?: Limits;
}

/** The live plot of trajectories. */
export function Stage({ view, display, predicted, title, limits = [] }: StageProps) {
  const box = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(box);
  const theme = useContext(ThemeContext);
  const { camera, colourBy, trials, selected } = sceneOf({ view }, display.settings, display.handling);
  const { yaw, pitch, zoom, panX, panY } = camera;
  const [turned, depth] = [useGlide(view, turn), useGlide(camera.depth, interpolateNumber)];
  const [x, y, z] = limits;
  const layout = useMemo(() => {
    const scene = {
      // Until the plot has a size, tracing its trials would be work for nothing.
      view: width > 0 ? turned : { ...turned, trials: [] },
      camera: { depth, yaw, pitch, zoom, panX, panY },
      colourBy,
      trials,
      selected,
      predicted,
      limits: [x, y, z],
    };
    return layOut(scene, theme, lensFor(scene, width, height));
  }, [
    turned,
    depth,
    yaw,
    pitch,
    zoom,
    panX,
    panY,
    colourBy,
    trials,
    selected,
    predicted,
    x,
    y,
    z,
    theme,
    width,
    height,
  ]);
  const size = { width, height };
  const name = `${title ?? "Trajectories"}: ${count(view.means.length, "class", "classes")}, ${count(view.total, "trial")}`;
  return (
    <div class="stage" ref={box} aria-busy={turned !== view || depth !== camera.depth}>
      <Canvas {...size} class="scene" draw={useMemo(() => (pen) => drawScene(pen, layout), [layout])} />
      <Overlay {...size} display={display} layout={layout} />
      <div
        class="surface"
        role="application"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it is steered by the keyboard.
        tabIndex={0}
        aria-label={`${name}. ${pointerHelp}`}
        {...usePointer(display, layout)}
      />
      {title && <h3>{title}</h3>}
    </div>
  );
}

function Overlay({ display, layout, ...size }: Size & { display: Display; layout: Layout }) {
  const [playhead, hovered, live] = [display.playhead.value, display.hovered.value, display.live.value];
  const spotlit = display.spotlit.value;
  const real = display.clock.value === "real";
  const draw = (pen: Pen) =>
    pen.within(layout.lens.frame, () => {
      if (playhead !== undefined) drawPlayhead(pen, layout, playhead, real);
      if (spotlit !== undefined) drawSpotlit(pen, layout, spotlit);
      if (hovered !== undefined) drawHovered(pen, layout, hovered);
      if (live.length > 0) drawLive(pen, layout, live);
    });
  const trial = layout.scene.view.trials.find(({ index }) => index === hovered);
  const predicted = trial && layout.scene.predicted?.get(trial.index);
  const facts = trial && [trial.label, trial.group, trial.heldOut && "held out"];
  if (predicted && predicted !== trial?.label) facts?.push(`taken for ${predicted}`);
  return (
    <>
      <Canvas {...size} class="overlay" draw={draw} />
      {trial && (
        <p class="readout">
          <b>{trial.id}</b>
          {facts?.map((fact) => fact && ` · ${fact}`)}
        </p>
      )}
    </>
  );
}
