import { type Signal, useSignal } from "@preact/signals";
import type { ComponentProps } from "preact";
import { useContext, useEffect, useMemo } from "preact/hooks";
import { type Bodies, bodies } from "../../wasm/js/api.js";
import { posesFigure } from "../figures/body/poses.js";
import { aboutOf } from "../figures/figure.js";
import { classLooks } from "../figures/theme.js";
import { Card } from "../ui/controls.js";
import { Drawing } from "../ui/drawing.js";
import { ThemeContext } from "../ui/hooks.js";
import { Job } from "../ui/job.js";
import { JournalButton } from "../ui/journal.js";
import type { Display } from "../viewer/display.js";
import { Scrubber } from "../viewer/playback.js";
import { StickFigure } from "../viewer/stick-figure.js";
import type { Loaded } from "./state/reader.js";

interface BodyPreviewProps {
  loaded: Loaded;
  index: number;
  /** The classes, in the order that gives them their colours. */
  classes: string[];
  display: Display;
  actions: ComponentProps<typeof Card>["actions"];
}

/** One sequence as a stick figure, if the channels form a body. It needs neither labels nor a fit. */
export function BodyPreview({ loaded: { data, name }, index, classes, display, actions }: BodyPreviewProps) {
  const posing = useMemo(() => new Job<Bodies | undefined>(), [data]);
  const { up } = display.settings;
  useEffect(() => {
    // The abort signal is not passed on: cancelling ends the worker, which costs more than finishing this small
    // job.
    posing.run(() => bodies(data, { trials: [index], means: false, up }));
  }, [posing, data, index, up]);

  const theme = useContext(ThemeContext);
  const playhead = useSignal<number | undefined>(undefined);
  const posed = posing.result.value;
  const { turn, tilt } = display.viewpoint.value;
  const trial = posed?.trials[0];
  const figure = useMemo(() => {
    const look = (inTheme: typeof theme, label: string) => classLooks(inTheme, classes)(label);
    return (
      posed && posesFigure({ bodies: posed, viewpoint: { turn, tilt }, overlay: false, trial, look }, aboutOf(name))
    );
  }, [posed, turn, tilt]);
  if (!posed || !trial || !figure) return null;

  const buttons = (
    <span class="row">
      {actions}
      <JournalButton name="poses" figure={() => figure} icon="download">
        Poses
      </JournalButton>
    </span>
  );
  const colour = trial.label ? classLooks(theme, classes)(trial.label).colour : undefined;
  return (
    <Card title={`The body in ${trial.id}`} actions={buttons} class="wide">
      <div class="body-preview">
        <div>
          <Playing {...{ playhead, trial, colour }} skeleton={posed.skeleton} viewpoint={display.viewpoint} />
          <Scrubber playhead={playhead} stop="Stop" />
        </div>
        <Drawing label={figure.title} draw={figure.draw} />
      </div>
    </Card>
  );
}

type PlayingProps = Omit<ComponentProps<typeof StickFigure>, "share"> & { playhead: Signal<number | undefined> };

/** It alone follows the playhead, so that playing redraws nothing else. */
function Playing({ playhead, ...figure }: PlayingProps) {
  return <StickFigure {...figure} share={playhead.value ?? 0} />;
}
