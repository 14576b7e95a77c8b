import { batch, signal } from "@preact/signals";
import { threeQuarters, type Viewpoint } from "../figures/body/lens.js";
import type { Handling } from "../figures/picture.js";
import { flat } from "../figures/scene/lens.js";
import type { ColourBy, PlotSettings, ShownTrials } from "../figures/settings.js";
import { type Options, optionOf, type Setting, setting } from "../ui/setting.js";

/** What playback runs on: each trial's share of its movement, or the time that has passed. */
export type Clock = "share" | "aligned" | "real";

/** How views are being looked at. Plots that stand side by side share one. */
export class Display {
  /** Whether each class has a panel of its own. */
  readonly panels: Setting<boolean>;
  readonly in3d: Setting<boolean>;
  readonly colourBy: Setting<ColourBy>;
  readonly trials: Setting<ShownTrials>;
  readonly clock: Setting<Clock>;
  /** Where stick figures are seen from. */
  readonly viewpoint: Setting<Viewpoint>;

  /** Its depth is not used: that follows from `in3d` and the view. */
  readonly camera = signal(flat);
  /** From 0 to 1, or nothing while whole trajectories are shown. */
  readonly playhead = signal<number | undefined>(undefined);
  readonly hovered = signal<number | undefined>(undefined);
  /** The class that is pointed at in the key. */
  readonly spotlit = signal<string | undefined>(undefined);
  readonly selected = signal<ReadonlySet<number>>(new Set());
  /** Frames on the model's axes, which a script has pushed. */
  readonly live = signal<number[][]>([]);

  readonly #realTime = signal(false);

  /** In the workbench, `plot` is that step of the recipe, and `aligned` that option of its view. */
  constructor(
    readonly plot: Setting<Options> = signal({}),
    aligned: Setting<boolean> = signal(false),
  ) {
    this.panels = optionOf<boolean>(plot, "panels", false);
    this.in3d = optionOf<boolean>(plot, "3d", false);
    this.colourBy = optionOf<ColourBy>(plot, "colour", "class");
    this.trials = optionOf<ShownTrials>(plot, "showTrials", "all");
    const [turn, tilt] = [optionOf(plot, "turn", threeQuarters.turn), optionOf(plot, "tilt", threeQuarters.tilt)];
    this.viewpoint = setting(
      () => ({ turn: turn.value, tilt: tilt.value }),
      (viewpoint) =>
        batch(() => {
          turn.value = viewpoint.turn;
          tilt.value = viewpoint.tilt;
        }),
    );
    this.clock = setting<Clock>(
      () => (String(aligned.value) === "true" ? "aligned" : this.#realTime.value ? "real" : "share"),
      (clock) =>
        batch(() => {
          aligned.value = clock === "aligned";
          this.#realTime.value = clock === "real";
        }),
    );
  }

  get settings(): PlotSettings {
    return this.plot.value;
  }

  get handling(): Handling {
    return { camera: this.camera.value, selected: this.selected.value };
  }

  /** Drags the plane, or turns the box, by halves of the frame. */
  drag(across: number, down: number, turning: boolean): void {
    const camera = this.camera.value;
    const pitch = Math.max(0, Math.min(camera.pitch + down, 1.4));
    this.camera.value = turning
      ? { ...camera, yaw: camera.yaw + 2 * across, pitch }
      : { ...camera, panX: camera.panX + across, panY: camera.panY + down };
  }

  /** Zooms about a point, given in halves of the frame from its centre. */
  zoom(factor: number, x = 0, y = 0): void {
    const camera = this.camera.value;
    const zoom = Math.max(0.25, Math.min(camera.zoom * factor, 40));
    const about = (pan: number, fixed: number) => fixed + ((pan - fixed) * zoom) / camera.zoom;
    this.camera.value = { ...camera, zoom, panX: about(camera.panX, x), panY: about(camera.panY, y) };
  }

  reframe(): void {
    this.camera.value = flat;
  }

  /** Resets everything that is not saved as a setting. */
  reset(): void {
    batch(() => {
      this.reframe();
      this.playhead.value = undefined;
      this.hovered.value = undefined;
      this.spotlit.value = undefined;
      this.selected.value = new Set();
      this.#realTime.value = false;
    });
  }
}
