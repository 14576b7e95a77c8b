import type { Note } from "./common.js";

export type Method = "ltlda" | "none" | "pca" | "lda" | "klda" | "lsda" | "mmsda" | "sda" | "rglda" | "aglda";

export type Classifier = "stages" | "dtw" | "knn" | "hmm" | "rankpool" | "none";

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
  /** Hidden Markov states a class, for `hmm`, `lsda` and `mmsda`. */
  states?: number;
  /** The weight of the neighbour graph and each point's neighbours, for `sda`, `rglda` and `aglda`. */
  gamma?: number;
  neighbors?: number;
  /** `rglda`'s penalty on points within the margin. */
  nu?: number;
  /** `aglda`'s rounds of spreading labels to unlabelled points. */
  refine?: number;
  /** How many sequences vote in `knn`. */
  nearest?: number;
  /** How far a warping path may leave the diagonal, as a share of the sequence. */
  band?: number;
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
