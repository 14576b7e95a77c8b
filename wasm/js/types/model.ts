import type { Note } from "./common.js";

export type Method = "ltlda" | "none" | "pca" | "lda" | "klda" | "lsda" | "mmsda" | "sda" | "rglda" | "aglda";

export type Classifier = "stages" | "profile" | "dtw" | "knn" | "hmm" | "rankpool" | "none";

/** How to fit. `describe()` gives each option's help and default. */
export interface FitOptions {
  method?: Method;
  classifier?: Classifier;
  /** Choose the other options by cross-validation on the training data. Those that you set stay. */
  tune?: boolean;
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
  /** Add each channel's rate of change, and how much it is moving. */
  velocity?: boolean;
  energy?: boolean;
  /** Subtract each sequence's own mean. */
  center?: boolean;
  /** Ignore idle time at both ends. */
  trim?: boolean;
  /** Repair glitches and tracking failures, and list them in the model's `findings`. */
  robust?: boolean;
  /** Set the probabilities and the limit for unfamiliar sequences by cross-validation. */
  calibrate?: boolean;
  /** Let unlabelled sequences join LT-LDA's training. On by default. */
  selfTrain?: boolean;
  seed?: number;
}

export interface Prediction {
  ids: string[];
  /** The likeliest class of each sequence. */
  labels: string[];
  classes: string[];
  /** For each sequence, each class's lead over the best other class. Higher is likelier. */
  scores: number[][];
  /** Higher the less a sequence is like any class. */
  novelty: number[];
  /** Each class's probability. `stages` and `profile` always give them; other classifiers need `calibrate`. */
  probabilities?: number[][];
  /** Whether a sequence fits no class. It comes with the probabilities. */
  unfamiliar?: boolean[];
  notes: Note[];
}

/** One setting that tuning tried. Those that fell behind ran on one fold only. */
export interface Attempt {
  options: FitOptions;
  folds: number;
  accuracy: number;
  logLoss: number;
  chosen: boolean;
}

/** A training sequence, and the class that it seems to be. */
export interface Doubt {
  index: number;
  id: string;
  label?: string;
  predicted: string;
  probability: number;
}

export interface Findings {
  /** With `robust`: the frames that were repaired, from 0, and the sequences that were mostly lost. */
  distrusted: { index: number; id: string; frames: number[]; leftOut: boolean }[];
  /** With `robust`: the sequences that cross-validation puts firmly in another class. */
  mislabelled: Doubt[];
  /** The unlabelled sequences that the model is least sure of. */
  labelNext: Doubt[];
}

/** The parsed model file. Treat it as opaque, and give it to `loadModel`. */
export interface ModelFile {
  format: "seqlens-model";
  version: number;
  checksum: string;
  model: unknown;
}
