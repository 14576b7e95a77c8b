import type { Note } from "./common.js";

/** What to show. `describe()` gives each option's help and default. */
export interface ViewOptions {
  /** The view turns to the directions that best separate these; all by default. */
  classes?: readonly string[] | undefined;
  /** Two or three of the model's axes, from 1, to look along instead. */
  along?: readonly number[] | undefined;
  /** Warp each trial's time to the stages of its own class. */
  aligned?: boolean | undefined;
  /** The most trials to keep for drawing. */
  trials?: number | undefined;
}

/** `View.points` evenly timed points, each as x, y and z, end to end. */
export type Path = number[];

export interface ViewAxis {
  title: string;
  /** One a model axis. Empty for the spare axis, against which a model with a single axis is drawn. */
  weights: number[];
  /** These frame the means, the bands and nearly all trials. */
  low: number;
  high: number;
}

/** A trial or a class mean. */
export interface Trajectory {
  /** "" for an unlabelled trial. */
  label: string;
  path: Path;
  /** The share of the movement at which each stage of the class ends. */
  stages: number[];
  duration: number;
}

export interface Trial extends Trajectory {
  /** Sequences are numbered through the data and then the test set. */
  index: number;
  id: string;
  group: string;
  heldOut: boolean;
}

/** The stage-by-stage mean of `count` training trials, and the class's quartiles. */
export interface ClassMean extends Trajectory {
  count: number;
  lower: Path;
  median: Path;
  upper: Path;
}

/** One picture of the data, as plain values. Its paths are resampled and smoothed for display. */
export interface View {
  axes: ViewAxis[];
  /** 1 for a table of vectors. */
  points: number;
  /** All the classes; `means` holds those that are shown. */
  classes: string[];
  means: ClassMean[];
  /** Those to draw, out of `total`, of which `heldOut` are held out. */
  trials: Trial[];
  total: number;
  heldOut: number;
  /** Whether the quartiles come from held-out trials alone. */
  bandsHeldOut: boolean;
  /** Whether the axes were chosen to separate the shown classes. */
  focused: boolean;
  aligned: boolean;
  /** Whether durations are in the data's unit of time, and not in frames. */
  timed: boolean;
  notes: Note[];
}
