import type { Note } from "./common.js";

export type Method = "ltlda";

export type Classifier = "stages" | "none";

/** How to fit. `describe()` gives each option's help and default. */
export interface FitOptions {
  method?: Method;
  classifier?: Classifier;
  /** The most axes to keep. */
  dims?: number;
  /** Stages in each class's template. */
  stages?: number;
  /** How many times its even share of a sequence one stage may last. */
  warp?: number;
  /** Regularisation, relative to the mean variance. */
  ridge?: number;
  alignment?: "joint" | "original" | "whitened";
  /** Whether to standardise each channel. */
  scale?: boolean;
  seed?: number;
}

export interface Prediction {
  ids: string[];
  /** The likeliest class of each sequence. */
  labels: string[];
  classes: string[];
  /** For each sequence, each class's lead over the best other class. Higher is likelier. */
  scores: number[][];
  notes: Note[];
}

/** The parsed model file. Treat it as opaque, and give it to `loadModel`. */
export interface ModelFile {
  format: "seqlens-model";
  version: number;
  checksum: string;
  model: unknown;
}
