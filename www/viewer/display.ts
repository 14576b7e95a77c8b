import { signal } from "@preact/signals";
import type { View } from "../../wasm/js/api.js";
import type { ColourBy, Predicted } from "../figures/scene/colouring.js";
import { flat } from "../figures/scene/lens.js";
import type { Scene } from "../figures/scene/scene.js";

/** What playback runs on: each trial's share of its movement, or the time that has passed. */
export type Clock = "share" | "aligned" | "real";

/** How views are being looked at. Plots that stand side by side share one. */
export class Display {
  readonly camera = signal(flat);
  /** Whether each class has a panel of its own. */
  readonly split = signal(false);
  readonly colourBy = signal<ColourBy>("class");
  readonly trials = signal<Scene["trials"]>("all");
  readonly clock = signal<Clock>("share");
  /** From 0 to 1, or nothing while whole trajectories are shown. */
  readonly playhead = signal<number | undefined>(undefined);
  readonly hovered = signal<number | undefined>(undefined);
  /** The class that is pointed at in the key. */
  readonly spotlit = signal<string | undefined>(undefined);
  readonly selected = signal<ReadonlySet<number>>(new Set());
  /** Frames on the model's axes, which a script has pushed. */
  readonly live = signal<number[][]>([]);

  scene(view: View, predicted?: Predicted): Scene {
    const { camera, colourBy, trials, selected } = this;
    return {
      view,
      predicted,
      camera: { ...camera.value, depth: view.axes.length > 2 ? camera.value.depth : 0 },
      colourBy: colourBy.value,
      trials: trials.value,
      selected: selected.value,
    };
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

  reframe(depth = this.camera.value.depth): void {
    this.camera.value = { ...flat, depth };
  }
}
