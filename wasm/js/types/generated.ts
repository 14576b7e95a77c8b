// Generated from the Go source by `./build.sh types`. Do not edit.

/** The value of any option. */
export type OptionValue = boolean | number | string | string[] | number[];

/** A list. A single item may stand alone, and one string may hold several with commas between. */
export type OneOrMany<Item> = Item | readonly Item[];

/** The options of the `compare` step. */
export type CompareOptions = {
  /** The methods to compare with your own model. By default your `method` if you name one, and else `all` that suit the data. */
  methods?: OneOrMany<"auto" | "ltlda" | "none" | "pca" | "lda" | "klda" | "lsda" | "mmsda" | "sda" | "rglda" | "aglda" | "all"> | undefined;
  /** The classifiers to try after each. By default your `classifier` if you name one, and else `all`: stages, dtw and hmm, or for vectors stages and knn. */
  classifiers?: OneOrMany<"stages" | "kernel" | "profile" | "dtw" | "knn" | "hmm" | "rankpool" | "all"> | undefined;
  /** The numbers of axes to try. */
  dims?: OneOrMany<number> | undefined;
  /** One option of the fit to vary, such as stages or ridge. */
  sweep?: string | number | undefined;
  /** The values to give it. */
  values?: OneOrMany<string | number | boolean> | undefined;
  /**
   * Cross-validate in this many stratified folds, which keep groups whole.
   * @default 5
   */
  folds?: number | undefined;
  /**
   * Test on each group in turn, after training on all the others.
   * @default false
   */
  leaveOneGroupOut?: boolean | undefined;
  /**
   * Let folds mix a group's sequences. The accuracy then holds for known people only.
   * @default false
   */
  ignoreGroups?: boolean | undefined;
};

/** The options of the `cut` step. */
export type CutOptions = {
  /**
   * Label each trial by its event, or by its recording, such as patient or control.
   * @default "event"
   */
  labelBy?: "event" | "recording" | undefined;
  /** Labels that mean that nothing is happening. By default they are idle, none, null, nothing and background, and 0 if it lies between the other events. */
  idle?: OneOrMany<string | number | boolean> | undefined;
  /** The labels to use, where a file has events of several kinds that overlap. All by default. */
  kinds?: OneOrMany<string | number | boolean> | undefined;
};

/** The options of the `differences` step. */
export type DifferencesOptions = {
  /** The classes to compare, the reference first. By default all of them. */
  between?: OneOrMany<string | number | boolean> | undefined;
  /** The class that the others are compared with. By default one named like control or baseline, or else the first. */
  reference?: string | number | undefined;
  /** Whether the same people did both classes. The groups show that by default; without groups, the nth sequence of each class is one person's. */
  paired?: boolean | undefined;
  /**
   * Also align the trials in time, to tell differences in timing from differences in shape.
   * @default true
   */
  timing?: boolean | undefined;
  /**
   * Stages in each class's template (the paper's L).
   * @default 8
   */
  stages?: number | undefined;
  /** The most permutations to try. By default 10,000, or 1,000 for large data. */
  permutations?: number | undefined;
  /**
   * Let folds mix a group's sequences. The accuracy then holds for known people only.
   * @default false
   */
  ignoreGroups?: boolean | undefined;
  /**
   * Seeds every random choice; the same seed gives the same result.
   * @default 1
   */
  seed?: number | undefined;
};

/** The options of the `evaluate` step. */
export type EvaluateOptions = {
  /**
   * Cross-validate in this many stratified folds, which keep groups whole.
   * @default 5
   */
  folds?: number | undefined;
  /**
   * Test on each group in turn, after training on all the others.
   * @default false
   */
  leaveOneGroupOut?: boolean | undefined;
  /**
   * Let folds mix a group's sequences. The accuracy then holds for known people only.
   * @default false
   */
  ignoreGroups?: boolean | undefined;
};

/** The options of the `explain` step. */
export type ExplainOptions = {
  /** The classes to tell apart. By default, all. */
  between?: OneOrMany<string | number | boolean> | undefined;
  /** Sensors or channels to treat as one, each set as arm=wrist+elbow. */
  sensors?: OneOrMany<string | number | boolean> | undefined;
  /** Measure each sensor by fitting the model itself again, which is slow. By default a quick linear model stands in, unless you set an option of the model or it is far less accurate. */
  refit?: boolean | undefined;
  /**
   * Cross-validate in this many stratified folds, which keep groups whole.
   * @default 5
   */
  folds?: number | undefined;
  /**
   * Test on each group in turn, after training on all the others.
   * @default false
   */
  leaveOneGroupOut?: boolean | undefined;
  /**
   * Let folds mix a group's sequences. The accuracy then holds for known people only.
   * @default false
   */
  ignoreGroups?: boolean | undefined;
};

/** The options of the `fit` step. */
export type FitOptions = {
  /**
   * How to learn the axes. `auto` gives the most accurate model that we know; a named method is as published.
   * @default "auto"
   */
  method?: "auto" | "ltlda" | "none" | "pca" | "lda" | "klda" | "lsda" | "mmsda" | "sda" | "rglda" | "aglda" | undefined;
  /** How to label a projected sequence. Default: kernel for sequences, or stages with a named `method`. */
  classifier?: "stages" | "kernel" | "profile" | "dtw" | "knn" | "hmm" | "rankpool" | "none" | undefined;
  /**
   * Choose the other options by cross-validation on the training data. Those that you set stay as they are.
   * @default false
   */
  tune?: boolean | undefined;
  /** The most axes to keep. Vector methods default to one less than the number of classes. Default: 30 for sequences, or 20 with a named `method`. */
  dims?: number | undefined;
  /** Stages in each class's template (the paper's L). Default: 16 for sequences, or 8 with a named `method`. */
  stages?: number | undefined;
  /** How many times its even share of a sequence one stage may last (the paper's a). Default: 3 for sequences, or 2 with a named `method`. */
  warp?: number | undefined;
  /** Regularisation, relative to the mean variance. More suits noisy or scarce data, so vectors get up to 0.5. Default: 0.03 for sequences, or 0.003 with a named `method`. */
  ridge?: number | undefined;
  /** Where stages are aligned: jointly with the subspace, once in the original space, once in the whitened space, or briefly in the original space. Default: brief for sequences, or joint with a named `method`. */
  alignment?: "joint" | "original" | "whitened" | "brief" | undefined;
  /** Drop the last axes where noise alone could have given them, as it can with many channels and few sequences. Default: true for sequences, or false with a named `method`. */
  prune?: boolean | undefined;
  /** Give little weight to a channel's `energy` unless it tells the stages apart better than noise would. Default: true for sequences, or false with a named `method`. */
  shrinkEnergy?: boolean | undefined;
  /**
   * Standardise each channel. Turn it off when all channels share one meaningful unit.
   * @default true
   */
  scale?: boolean | undefined;
  /**
   * Seeds every random choice; the same seed gives the same result.
   * @default 1
   */
  seed?: number | undefined;
  /**
   * States in each class's left-to-right hidden Markov model.
   * @default 4
   */
  states?: number | undefined;
  /**
   * The weight of the neighbour graph, through which unlabelled points take part.
   * @default 0.03
   */
  gamma?: number | undefined;
  /**
   * Each point's neighbours in that graph.
   * @default 5
   */
  neighbors?: number | undefined;
  /**
   * The penalty on points that fall within the margin.
   * @default 1
   */
  nu?: number | undefined;
  /**
   * Rounds of rebuilding the graph on the learned axes, and spreading the labels along it. 0 is the plain reconstruction.
   * @default 3
   */
  refine?: number | undefined;
  /**
   * How far a warping path may leave the diagonal, as a share of the sequence. 1 allows any path.
   * @default 1
   */
  band?: number | undefined;
  /**
   * How many of the nearest training sequences vote.
   * @default 1
   */
  nearest?: number | undefined;
  /** Add each channel's rate of change. Default: true for sequences, or false with a named `method`. */
  velocity?: boolean | undefined;
  /** Add how much each channel is moving around each frame, for motion that repeats or shakes. Default: true for sequences, or false with a named `method`. */
  energy?: boolean | undefined;
  /**
   * Subtract each sequence's own mean, for new people and positions.
   * @default false
   */
  center?: boolean | undefined;
  /**
   * Remove where a tracked body or hand is and how large it looks, and keep its shape and movement.
   * @default false
   */
  anchor?: boolean | undefined;
  /**
   * Ignore idle time at the start and end of each sequence.
   * @default false
   */
  trim?: boolean | undefined;
  /** Ignore idle time at the ends of a new sequence that is longer than any in training. Default: true for sequences, or false with a named `method`. */
  trimLong?: boolean | undefined;
  /**
   * Repair sensor glitches and tracking failures, and list what was distrusted.
   * @default false
   */
  robust?: boolean | undefined;
  /** Put the channels on a log scale if the sequences' amplitudes span orders of magnitude. Default: true for sequences, or false with a named `method`. */
  compress?: boolean | undefined;
  /** Average a longer sequence into at most this many steps, which quiets noise. 0 keeps every frame. The default is halved from 24 channels up. Default: 128 for sequences, or 0 with a named `method`. */
  bins?: number | undefined;
  /**
   * Let `auto` choose a published method and add nothing to it: LT-LDA for sequences, and LDA or AGLDA for vectors.
   * @default false
   */
  plain?: boolean | undefined;
  /**
   * Set the probabilities and the limit for unfamiliar sequences by cross-validation. Without it, a fit is quicker and gives neither.
   * @default true
   */
  calibrate?: boolean | undefined;
  /**
   * Let unlabelled sequences join LT-LDA's training under their likeliest labels.
   * @default true
   */
  selfTrain?: boolean | undefined;
};

/** The options of the `load` step. */
export type LoadOptions = {
  /** The column or variable that holds the classes, or none. */
  label?: string | number | undefined;
  /** The column or variable that says who was recorded, a pattern of file names such as {group}_*, or none. */
  group?: string | number | undefined;
  /** The columns that tell one sequence from the next, or none. */
  sequence?: OneOrMany<string | number | boolean> | undefined;
  /** The column or variable that holds each frame's time, or none. */
  time?: string | number | undefined;
  /** The channels to use, by name, number, range (3-8) or pattern (hand*). */
  channels?: OneOrMany<string | number | boolean> | undefined;
  /** The columns to leave out, by name, number, range or pattern. */
  ignore?: OneOrMany<string | number | boolean> | undefined;
  /** Take labels and groups from file or sheet names, as in {label}/{group}_{trial}. Files that differ in {sensor} or {frame} make one sequence. */
  pattern?: string | number | undefined;
  /** A table of file names with their labels and groups, or a list of one label a sequence. */
  labelFile?: string | number | undefined;
  /** Names of your own for the channels: all of them in order, or some as old=new. */
  channelNames?: OneOrMany<string | number | boolean> | undefined;
  /** Names of your own for the classes, as old=new. Classes with the same new name are merged. */
  classNames?: OneOrMany<string | number | boolean> | undefined;
  /** Change the roles of columns and leave the sequences as they are, as in ay=ignored or kind=label. */
  roles?: OneOrMany<string | number | boolean> | undefined;
  /** Of files that are named as a training part and a test part, read one, or all as one set. */
  part?: "train" | "test" | "all" | undefined;
  /** A table of events in the recordings, with the columns file, start, end and label. */
  events?: string | number | undefined;
  /** The columns that say which channel or point a row holds, or none. */
  channelColumn?: OneOrMany<string | number | boolean> | undefined;
  /** Numbers that stand for a missing value, or none to take every number as it is. */
  missing?: OneOrMany<string | number | boolean> | undefined;
  /** What a row is: a frame, a frame of a continuous recording that is cut into runs, a vector, or a whole series. */
  layout?: "frames" | "runs" | "vectors" | "series" | undefined;
  /** Join this many rows into one frame, as when each row is a joint. */
  rowsPerFrame?: number | undefined;
  /** Cut every sequence into windows of this many frames. */
  window?: number | undefined;
  /** Frames from the start of one window to the next; by default, the window. */
  hop?: number | undefined;
  /** Leave out sequences in which a channel has no value at all. */
  skipEmpty?: boolean | undefined;
  /** Keep labels, groups and ids apart that differ only in letter case. */
  exactNames?: boolean | undefined;
  /** The files' format; by default, their content and extension tell. */
  format?: "arff" | "bvh" | "c3d" | "csv" | "edf" | "json" | "mat" | "npy" | "npz" | "openpose" | "qualisys" | "sto" | "trc" | "ts" | "vicon" | "xlsx" | undefined;
  /** What stands between the cells of a row. */
  separator?: "comma" | "semicolon" | "tab" | "space" | "bar" | undefined;
  /** The decimal mark. */
  decimal?: "point" | "comma" | undefined;
  /** What comes first in a date such as 03/04/25. */
  dates?: "day-first" | "month-first" | "year-first" | undefined;
  /** The lines that name the columns, or 0 for none. */
  header?: OneOrMany<number> | undefined;
  /** The sheets of a workbook to read; by default, all that hold data. */
  sheet?: OneOrMany<string | number | boolean> | undefined;
  /** The arrays that hold the data in a MATLAB, NumPy or JSON file. */
  variable?: OneOrMany<string | number | boolean> | undefined;
  /** The order of an array's axes. Sequences come first unless they are named last. */
  axes?: "frames-channels" | "channels-frames" | "frames-channels-sequences" | "channels-frames-sequences" | undefined;
  /** What to read from C3D, BVH and Vicon files; by default, the points. */
  signals?: "points" | "angles" | "analog" | "all" | undefined;
};

/** The options of the `scan` step. */
export type ScanOptions = {
  /**
   * Learn to find events in long recordings, and not to label whole sequences.
   * @default false
   */
  scan?: boolean | undefined;
  /** The most seconds from an event's end to its report, for live use; 0.5 suits gestures. It counts frames if the data has no rate. */
  delay?: number | undefined;
  /**
   * Higher finds more events, and more false alarms.
   * @default 0.5
   */
  sensitivity?: number | undefined;
  /** Only some events are marked, so unmarked time is unknown and not idle. By default, the data decides. */
  partial?: boolean | undefined;
  /** Labels that mean that nothing is happening. By default they are idle, none, null, nothing and background, and 0 if it lies between the other events. */
  idle?: OneOrMany<string | number | boolean> | undefined;
  /** The labels to use, where a file has events of several kinds that overlap. All by default. */
  kinds?: OneOrMany<string | number | boolean> | undefined;
};

/** The options of the `view` step. */
export type ViewOptions = {
  /** The classes to show; all by default. The view turns to the directions that best separate them. */
  classes?: OneOrMany<string | number | boolean> | undefined;
  /** Look along these two or three of the model's axes instead. */
  along?: OneOrMany<number> | undefined;
  /**
   * Warp each trial's time to the stages of its own class. This uses its label.
   * @default false
   */
  aligned?: boolean | undefined;
  /**
   * The most trials to draw. Means and bands always come from all of them.
   * @default 750
   */
  trials?: number | undefined;
  /** Channels to draw against time, in their own units, in place of the view's axes. */
  curves?: OneOrMany<string | number | boolean> | undefined;
};

/** The options of each step. */
export interface StepOptions {
  compare: CompareOptions;
  cut: CutOptions;
  differences: DifferencesOptions;
  evaluate: EvaluateOptions;
  explain: ExplainOptions;
  fit: FitOptions;
  load: LoadOptions;
  scan: ScanOptions;
  view: ViewOptions;
}

/**
 * `Band` holds one class's quartiles at each point of the movement, over all its trials in the data. With
 * too few trials, Lower and Upper are empty and Median is their mean.
 */
export interface Band {
  label: string;
  lower: number[];
  median: number[];
  upper: number[];
}

/**
 * `Bodies` holds stick figures. Every list of poses in it runs evenly from the start of the movement to
 * its end. A pose is x (forward), y (to the left) and z (up from the floor) of each joint in turn.
 */
export interface Bodies {
  skeleton: Skeleton;
  means: MeanPoses[];
  /**
   * `differences` holds, for each pose of the means and each joint, the greatest distance between
   * two classes, or 0 where chance explains it. It is empty unless there are two to eight means.
   */
  differences: number[];
  trials: TrialPoses[];
}

/** `ChannelCurve` is one channel of one class, at 101 even points of the movement, or at one for vectors. */
export interface ChannelCurve {
  channel: string;
  /** `unit` is empty if it is unknown. */
  unit: string;
  label: string;
  /** `mean` and Deviation, the standard deviation, are over the observations. */
  mean: number[];
  deviation: number[];
  /**
   * `difference` is this class less the reference, and T its statistic. Both are empty for the
   * reference, and where there are too few observations.
   */
  difference: number[];
  t: number[];
}

/** `ClassMean` sums up one class. */
export interface ClassMean {
  label: string;
  /**
   * Path is the mean of Count training trials, stage by stage. Stages and
   * Duration are their means too. With a Count of 0, it is the model's template.
   */
  count: number;
  path: number[];
  stages: number[];
  duration: number;
  /**
   * Lower, Median and Upper are the quartiles at each point of the movement. With too
   * few trials for a band, Lower and Upper are empty and Median repeats Path.
   */
  lower: number[];
  median: number[];
  upper: number[];
}

/** `ClassMetrics` measures one class against all the others. A ratio of nothing is 0. */
export interface ClassMetrics {
  label: string;
  tested: number;
  precision: number;
  recall: number;
  fScore: number;
  averagePrecision: number;
}

/** `ClassRates` are the rates of one class. */
export interface ClassRates {
  label: string;
  /** `events` counts the true events, Found the reported ones, and Hits those that are both. */
  events: number;
  found: number;
  hits: number;
  /** `precision` is hits over found, Recall hits over true events, and F1 their harmonic mean. */
  precision: number;
  recall: number;
  f1: number;
}

/** `ClassSample` counts what stands for one class. */
export interface ClassSample {
  label: string;
  /** `observations` counts the people, or other independent units, and Trials their sequences. */
  observations: number;
  trials: number;
}

/** `ClassTiming` is the timing of one class against the reference. */
export interface ClassTiming {
  label: string;
  /** `differs` is set if anything below does. */
  differs: boolean;
  /** `duration` is that of the whole movement. */
  duration: TimeDifference;
  stages: StageTiming[];
}

/** `ClassifierDescription` is one way to classify. */
export interface ClassifierDescription {
  name: string;
  help: string;
  options: OptionSpec[];
  /** `keepsRecordings` is set if the model holds projected training frames. */
  keepsRecordings: boolean;
}

/** `Column` is one column of a table and what it was used for. */
export interface Column {
  name: string;
  role: Role;
  /** `reason` says why a column was left out. */
  reason?: string;
  /** `separates` is true for a column that tells sequences apart although it has another role. */
  separates?: boolean;
}

/** `Comparison` is the report on several models, all tested on the same splits. */
export interface Comparison {
  protocol: Protocol;
  chance: number;
  tested: number;
  sweep?: string;
  rows: ComparisonRow[];
  notes: Note[];
}

/** `ComparisonRow` is one method and classifier at one setting. It has either figures or a failure. */
export interface ComparisonRow {
  /** `method` is "auto" for the default model, whose settings differ from any published method's. */
  method: string;
  classifier: string;
  /** `own` is set on the model that `fit` and `evaluate` would give with the same options. */
  own: boolean;
  /** `dims` is what was asked for, and Axes the most that any split supported. */
  dims?: number;
  axes: number;
  /** `value` is that of the swept option. */
  value?: unknown;
  figures?: Metrics;
  /**
   * `gap` is the interval of the best row's accuracy less this one's, paired by person. It is
   * widened for all the pairs of rows that could have been compared. The best row has none.
   */
  gap?: Interval;
  /** `behind` is set if that interval lies above zero. */
  behind: boolean;
  failure?: string;
}

/**
 * `CoreError` is a failure that users can act on. Its message names what is at fault
 * and the way out. Option names stand in `backticks`, so that the command line
 * can respell them as flags; users' own text stands in "quotes".
 */
export interface CoreError {
  code: CoreErrorCode;
  message: string;
  file?: string;
  line?: number;
  option?: string;
  candidates?: string[];
}

/** `CoreErrorCode` is the stable, machine-readable kind of an `Error`. */
export type CoreErrorCode = "bad-option" | "bad-file" | "unsupported" | "ambiguous" | "bad-data" | "mismatch" | "bad-model" | "too-large" | "internal";

/** `Curve` is one channel against the share of the movement, in its own unit. */
export interface Curve {
  channel: string;
  /** `unit` is "" if it is unknown. */
  unit: string;
  bands: Band[];
}

/** `CurveTest` compares every channel at every point of the movement. */
export interface CurveTest {
  /** `threshold` is the |t| that permuted labels exceed anywhere in 5% of cases, or 0 if nothing could be tested. */
  threshold: number;
  /** `spans` lists the stretches that differ, the clearest first. */
  spans: Span[];
  /**
   * `closest` is empty unless Spans is. It then holds, for each tested curve, the one point that
   * came closest to passing, the closest first. Their intervals bound what could have been missed there.
   */
  closest: Span[];
  /** `curves` has one entry for each channel and class, in that order. */
  curves: ChannelCurve[];
}

/** `DatasetEvent` is a labelled stretch of a sequence, or a moment in it. */
export interface DatasetEvent {
  /** `sequence` is the index of the sequence that it lies in. */
  sequence: number;
  label: string;
  /**
   * `from` is its first frame and To the frame after its last, counted from the
   * sequence's start. They are equal for a moment, such as a foot strike.
   */
  from: number;
  to: number;
}

/** `DatasetPoint` is a position in space, such as a joint or a marker. */
export interface DatasetPoint {
  name: string;
  /** `channels` holds the channels of its x, y and, in three dimensions, z. */
  channels: number[];
}

/** `Description` is everything from which a help text or a form can be made. */
export interface Description {
  /** `options` holds the options of each step. A study takes those of `fit` besides its own. */
  options: Record<keyof StepOptions, OptionSpec[]>;
  methods: MethodDescription[];
  classifiers: ClassifierDescription[];
}

/** `Differences` is the report on where, when and by how much classes differ from a reference class. */
export interface Differences {
  /** `classes` starts with the reference. */
  classes: ClassSample[];
  /** `over` is what counts as one observation. */
  over: Interval["over"];
  /** `test` describes the statistics, in words for a methods section. */
  test: string;
  /** `summary` is the result in one sentence. */
  summary: string;
  /** `tooFew` is set if the observations are so few that no difference could pass the test. */
  tooFew: boolean;
  /** `permutations` counts the labellings that were tried, and Exact is set if there are no others. */
  permutations: number;
  exact: boolean;
  /** `threshold` is the |t| that permuted labels exceed anywhere in 5% of cases, or 0 if nothing could be tested. */
  threshold: number;
  /** `spans` lists the stretches that differ, the clearest first. */
  spans: Span[];
  /**
   * `closest` is empty unless Spans is. It then holds, for each tested curve, the one point that
   * came closest to passing, the closest first. Their intervals bound what could have been missed there.
   */
  closest: Span[];
  /** `curves` has one entry for each channel and class, in that order. */
  curves: ChannelCurve[];
  /**
   * `timing` says which stages last longer, and Shape what still differs once the trials are aligned
   * in time. Both are missing for vectors, with too few observations, and if `timing` is off.
   */
  timing?: Timing;
  shape?: CurveTest;
  notes: Note[];
}

/** `Evaluation` is the report on one method and classifier. */
export interface Evaluation {
  accuracy: number;
  balancedAccuracy: number;
  precision: number;
  recall: number;
  fScore: number;
  meanAveragePrecision: number;
  /** `chance` is the accuracy of always answering with the commonest class. */
  chance: number;
  tested: number;
  correct: number;
  /** Confusion[i][j] counts the sequences of class i that were called j. */
  confusion: number[][];
  perClass: ClassMetrics[];
  interval: Interval;
  /** `beatsChance` is set if the interval lies above chance. */
  beatsChance: boolean;
  protocol: Protocol;
  /** `options` holds every option that had an effect on the fits. */
  options: FitOptions;
  /** `tuned` holds what tuning chose within each split; Options is then the last of them. */
  tuned?: FitOptions[];
  /** `axes` is the most axes that any split supported. */
  axes: number;
  classes: string[];
  perGroup: GroupAccuracy[];
  predictions: HeldOutPrediction[];
  notes: Note[];
}

/** `Explanation` is the report on which sensors matter, and when classes differ. */
export interface Explanation {
  protocol: Protocol;
  /** `accuracy` is the model's, with all sensors. */
  accuracy: number;
  chance: number;
  /** `over` is what counts as one observation, as in an accuracy's interval. */
  over: Interval["over"];
  /** `refitted` is set if the sensors were measured with the model itself, and not with a quick linear one. */
  refitted: boolean;
  /** `baseline` is the accuracy, with all sensors, of the model that measured them. */
  baseline: number;
  /** `tooFew` is set if the observations are so few that not even a flawless sensor could be shown to matter. */
  tooFew: boolean;
  /**
   * `sensors` starts with those that are needed, the greatest loss first. Then come the others that matter, and then
   * the rest, each with the best alone first.
   */
  sensors: SensorImportance[];
  /** `phases` starts with the most confused pair. */
  phases: PairPhases[];
  notes: Note[];
}

/**
 * `Findings` is what a fit has to say about single training sequences. It names
 * them, so it stays out of the model file.
 */
export interface Findings {
  /** `distrusted` lists the sequences that `robust` repaired or left out. */
  distrusted: Repair[];
  /** `mislabelled` lists the sequences that cross-validation puts firmly in another class. */
  mislabelled: LabelSuggestion[];
  /** `labelNext` lists the unlabelled sequences that the model is least sure of. */
  labelNext: LabelSuggestion[];
}

/** `FoundEvent` is an event that a model found. */
export interface FoundEvent {
  /** `recording` is the id of the recording that it lies in, and Sequence is that recording's index. */
  recording: string;
  sequence: number;
  label: string;
  /**
   * `start` and End are in the recording's own times. Without times they are seconds by its
   * rate, or else frames. The end is exclusive.
   */
  start: number;
  end: number;
  /** `from` is its first frame and To the frame after its last, counted from the recording's start. */
  from: number;
  to: number;
  /** `probability` is the chance that it is a true event, and has this label. */
  probability: number;
}

/** `GroupAccuracy` is the accuracy on one group. */
export interface GroupAccuracy {
  group: string;
  tested: number;
  accuracy: number;
}

/** `Heard` is what some frames brought. */
export interface Heard {
  /** `events` holds those that these frames decided. Their frames count from the first that was pushed. */
  events: FoundEvent[];
  /** `points` has a row for each frame: its place on the model's axes. */
  points: number[][];
  /** `current` is the best guess of what is under way, or null. It may still change. */
  current: Underway | null;
}

/** `HeldOutPrediction` is the prediction for one sequence, by a model that never saw it. */
export interface HeldOutPrediction {
  /** `index` is the sequence's place in the tested data. */
  index: number;
  id: string;
  group?: string;
  fold: number;
  label: string;
  predicted: string;
  /** `scores` follows the report's classes. */
  scores: number[];
  /** `novelty` is higher the less the sequence is like any class. */
  novelty: number;
}

/** `Interval` is the 95% confidence interval of an accuracy, or of a difference between two. */
export interface Interval {
  low: number;
  high: number;
  /** `over` is what counts as one observation. */
  over: "groups" | "recordings" | "blocks" | "sequences";
}

/** `LabelSuggestion` is a sequence, and the class that it seems to be. */
export interface LabelSuggestion {
  index: number;
  id: string;
  label?: string;
  predicted: string;
  probability: number;
}

/** `Lengths` sums up the number of frames in a sequence. */
export interface Lengths {
  min: number;
  median: number;
  max: number;
}

/** `Mark` is an event to learn from or to cut. An event that was found is one too. */
export interface Mark {
  /**
   * `recording` is the id of the recording that it lies in, and Sequence is that recording's
   * index. Either will do, and with a single recording neither is needed.
   */
  recording?: string;
  sequence?: number;
  label: string;
  /** `from` is its first frame and To the frame after its last, counted from the recording's start. */
  from: number;
  to: number;
}

/** `MeanPoses` is how the body moves on average in one class. */
export interface MeanPoses {
  label: string;
  /** `count` is the number of trials that were averaged, each at equal shares of its own duration. */
  count: number;
  poses: number[];
}

/** `MethodDescription` is one way to learn a projection. */
export interface MethodDescription {
  name: string;
  help: string;
  /** `options` holds what the method reads, with this method's defaults. */
  options: OptionSpec[];
  /** `madeFor` is empty for a method that suits both shapes. Each accepts either. */
  madeFor?: Shape;
  /** `minClasses` is 0 for a method that needs no labels. */
  minClasses: number;
  /** `usesUnlabelled` is set if sequences without a label take part. */
  usesUnlabelled: boolean;
  /** `keepsRecordings` is set if the projection holds training frames. */
  keepsRecordings: boolean;
}

/** `Metrics` is the headline of an `Evaluation`. */
export interface Metrics {
  accuracy: number;
  balancedAccuracy: number;
  precision: number;
  recall: number;
  fScore: number;
  meanAveragePrecision: number;
  interval: Interval;
}

/** `ModelFacts` is what users can read on a model. */
export interface ModelFacts {
  /** `options` holds the value of every option that had an effect. */
  options: FitOptions & ScanOptions;
  /** `reading` says how the training files were read. */
  reading?: Reading;
  channels: string[];
  classes: string[];
  notes: Note[];
  /** `tuning` lists the settings that `tune` tried. */
  tuning: TuningTrial[];
  /** `units` holds each channel's unit in training, with "" where it is unknown. New data is converted to them. */
  units?: string[];
  /** `rate` is the frames a second that the model works at, if that is known. New data is brought to it. */
  rate?: number;
  /** `dims` is the number of axes. */
  dims: number;
  /** `eigenvalues` holds one value an axis, largest first. */
  eigenvalues: number[];
  /** `objective` holds one value a round of fitting. */
  objective: number[];
  /** `keepsRecordings` says whether the model holds frames of its training data. */
  keepsRecordings: boolean;
  /** `calibrated` says whether cross-validation set its probabilities and its limit for unfamiliar sequences. */
  calibrated: boolean;
  /** `scans` says whether the model was fitted with `scan`, and so finds events. */
  scans: boolean;
  /** `delay` is the longest that such a model takes to report an event after its end: in seconds, or in frames without a rate. */
  delay?: number;
  /** `findings` is what the fit found about single training sequences. It names them, so it is not saved. */
  findings: Findings;
}

/**
 * `Note` tells users of something that was decided for them, or, as a warning,
 * of something that may make a result wrong. As in errors, option names stand
 * in `backticks` and users' own text in "quotes".
 */
export interface Note {
  code: string;
  message: string;
  warning: boolean;
}

/** `OptionKind` is the type of an option's value. */
export type OptionKind = "boolean" | "integer" | "number" | "text" | "texts" | "integers";

/**
 * `OptionSpec` describes one option. A nil Default means that it depends on the data
 * or the method, and Help says how.
 */
export interface OptionSpec {
  name: string;
  kind: OptionKind;
  help: string;
  default?: OptionValue;
  min?: number;
  max?: number;
  choices?: string[];
}

/**
 * `PairPhases` says when two classes differ. Its parts are equal shares of each
 * sequence and not stages, since stage k of two classes need not be the same moment.
 */
export interface PairPhases {
  classes: [string, string];
  /** `observations` counts the people, or other independent units, behind each class. */
  observations: [number, number];
  /** `tooFew` is set if they are so few that no difference could pass the test. */
  tooFew: boolean;
  parts: PhasePart[];
}

/** `PhasePart` is one share of the movement. */
export interface PhasePart {
  from: number;
  to: number;
  /**
   * `auc` says how well this part alone tells held-out sequences of the two classes apart, from 0.5
   * (chance) to 1. It goes by the channels' levels, unless only their spread differs.
   */
  auc: number;
  /** `p` is corrected over all parts and pairs, and Significant is set if it is at most 0.05. */
  p: number;
  significant: boolean;
  /** `differs` says what passed the test: the channels' levels or, failing that, only how much they shake or vary. */
  differs?: "level" | "spread";
}

/** `Protocol` says how a study kept testing apart from training. */
export interface Protocol {
  kind: 'test' | 'folds' | 'leaveOneGroupOut';
  folds: number;
  /** `grouped` is set if no group was on both sides of any split. */
  grouped: boolean;
  description: string;
}

/**
 * `Reading` is the plan by which files became a Dataset. A model keeps the part
 * that reads new files as the training files were read.
 */
export interface Reading {
  format: string;
  /** `layout` says in words what a row or an axis was taken to be. */
  layout: string;
  /** `rows` is the same for programs: a value of the `layout` option. */
  rows?: string;
  /** `width` counts the channels that were there to choose from. */
  width?: number;
  columns?: Column[];
  /** `rowsPerFrame` is the number of rows that were found to make one frame, if more than one. */
  rowsPerFrame?: number;
  /**
   * `longestTrial` counts the rows of the longest sequence, in a table without a time whose ids alone
   * do not tell its sequences apart. It shows where a new file without labels has run two together.
   */
  longestTrial?: number;
  /** `gaps` counts the missing values that were interpolated. */
  gaps?: number;
  /** `reasons` holds each decision that a rule made. A model does not keep them. */
  reasons?: Reason[];
  /** `fileChannels` holds the channels' names before `channelNames`, if that changed any. */
  fileChannels?: string[];
  /** `fileClasses` holds the classes' names before `classNames`, if that changed any. */
  fileClasses?: string[];
  /** `labelCandidates` holds, for data without labels, what the `label` option could name. */
  labelCandidates?: string[];
  /** `groupCandidates` holds, for data without groups, the values of the `group` option that might say who was recorded. */
  groupCandidates?: string[];
  /** `groupExamples` holds, for each of those, two of the names that it gives. */
  groupExamples?: string[];
  /** `options` holds the reading options that the caller gave. */
  options?: Record<string, OptionValue>;
}

/** `Reason` is one decision made in reading. */
export interface Reason {
  /** `rule` is the name under which the manual lists the rule. */
  rule: string;
  text: string;
}

/** `RecordingRates` are the rates in one recording. */
export interface RecordingRates {
  recording: string;
  group?: string;
  /** `events` counts the true events, Found the reported ones, and Hits those that are both. */
  events: number;
  found: number;
  hits: number;
  /** `precision` is hits over found, Recall hits over true events, and F1 their harmonic mean. */
  precision: number;
  recall: number;
  f1: number;
}

/** `Repair` is a sequence in which frames were repaired, or which was left out. */
export interface Repair {
  index: number;
  id: string;
  /** `frames` counts from 0. */
  frames: number[];
  leftOut: boolean;
}

/** `Role` is the use made of a column. */
export type Role = "channel" | "sequence" | "label" | "group" | "time" | "stage" | "origin" | "channel-name" | "ignored";

/** `ScanEvaluation` is how well events are found in recordings that the model was not fitted on. */
export interface ScanEvaluation {
  /** `events` counts the true events, Found the reported ones, and Hits those that are both. */
  events: number;
  found: number;
  hits: number;
  /** `precision` is hits over found, Recall hits over true events, and F1 their harmonic mean. */
  precision: number;
  recall: number;
  f1: number;
  /** `falseAlarms` counts the found events that are the same stretch as no true event, of any label. */
  falseAlarms: number;
  /** `falseAlarmsPerMinute` is over all the time that was scored. It is absent if the data has no rate. */
  falseAlarmsPerMinute?: number;
  /** `countError` is how far the count of one class in one recording is off, on average. */
  countError: number;
  /** `startError` and EndError are how far a hit's start and end are off, on average. */
  startError: number;
  endError: number;
  /** `unit` is that of the two errors. */
  unit: 'seconds' | 'frames';
  /** `classes` lists the labels, and last of all "idle". */
  classes: string[];
  /**
   * `confusion` counts events by their true class (rows) and the class found (columns). The
   * last row holds the false alarms, and the last column the events that were missed.
   */
  confusion: number[][];
  perClass: ClassRates[];
  perRecording: RecordingRates[];
  protocol: Protocol;
  notes: Note[];
}

/** `ScanResult` is what a scan found. */
export interface ScanResult {
  /** `events` is in order of recording and time. No two overlap. */
  events: FoundEvent[];
  /** `counts` holds the number of events of every class, and Durations their total time. */
  counts: Record<string, number>;
  durations: Record<string, number>;
  notes: Note[];
}

/**
 * `SensorImportance` is the held-out accuracy of models fitted again with one sensor
 * alone, and without it. Weights and shuffled channels would both mislead: they
 * credit a sensor that others can replace.
 */
export interface SensorImportance {
  name: string;
  channels: string[];
  alone: number;
  without: number;
  /** `loss` is the report's baseline less the accuracy without this sensor. */
  loss: number;
  /**
   * `interval` is that of the loss, and AloneInterval that of the accuracy alone. Each is widened
   * so that those of all the sensors hold together with 95% confidence.
   */
  interval: Interval;
  aloneInterval: Interval;
  /** `needed` is set if the interval of the loss lies above zero. */
  needed: boolean;
  /** `informative` is set if that of the accuracy alone lies above chance. */
  informative: boolean;
  /**
   * `differs` is set if the classes differ in one of its channels, by the permutation test of the phases.
   * With few people that shows far smaller effects than an accuracy can.
   */
  differs: boolean;
  /** `matters` is set if the sensor passed any of the three tests. */
  matters: boolean;
}

/** `Shape` is a kind of data. */
export type Shape = "sequences" | "vectors";

/** `Skeleton` is what all the poses of a dataset share. */
export interface Skeleton {
  /** `joints` names the points. */
  joints: string[];
  /** `bones` holds pairs of indexes into Joints. */
  bones: [number, number][];
  /** `head` lists the joints around whose middle a head is drawn. It may be empty. */
  head: number[];
  /** `flat` is set for points in a plane, whose x is always 0. */
  flat: boolean;
  /** `up` is the axis of the data that points upward, such as "y" or "-y". */
  up: 'x' | 'y' | 'z' | '-x' | '-y' | '-z';
  /** `height` is that of a pose that is more upright than most. */
  height: number;
  /** `unit` is that of every length, or "" if it is unknown. */
  unit: string;
  /** `follows` is set if the body travels, and each pose is therefore centred. */
  follows: boolean;
}

/** `Span` is a stretch of the movement in which one channel of a class differs from the reference. */
export interface Span {
  channel: string;
  unit: string;
  label: string;
  /** `from` and To are its first and last points, as shares of the movement. */
  from: number;
  to: number;
  /** `difference` is the class less the reference. That of a span is its mean there, in the channel's unit. */
  difference: number;
  /** `low` and High bound its 95% interval. Like P, that is corrected over everything tested with it. */
  low: number;
  high: number;
  p: number;
  /** `effect` is Cohen's d: the difference over the pooled standard deviation or, for pairs, over that of their differences. */
  effect: number;
  /** `t` is the statistic that lies farthest from zero within the span, and gives its p. */
  t: number;
  /** `sentence` says it in plain words. */
  sentence: string;
}

/** `Split` counts the sequences in each part of a given split. */
export interface Split {
  train: number;
  test: number;
}

/** `StageTiming` is one stage of the template. */
export interface StageTiming {
  /** `from` and To place it in the template, as shares of the movement. */
  from: number;
  to: number;
  /** `share` is how much of the movement it takes up, and End the share at which it is over. */
  share: TimeDifference;
  end: TimeDifference;
  /** `durations` holds its mean duration in the reference and in the class. */
  durations: [number, number];
}

/** `Summary` is what a dataset holds, and how it was read. */
export interface Summary {
  sequences: number;
  frames: number;
  channels: string[];
  /** `classes` and Groups count the sequences of each name. */
  classes: Record<string, number>;
  groups: Record<string, number>;
  unlabelled: number;
  lengths: Lengths;
  /** `ranges` holds the least and the greatest value of each channel. */
  ranges: [number, number][];
  constantChannels: string[];
  /** `duplicates` holds the ids of each set of sequences with the same frames. */
  duplicates: string[][];
  /** `rates` is absent, or holds the least and the greatest known number of frames a second. */
  rates?: [number, number];
  /** `units` is absent, or holds each channel's unit, with "" where it is unknown. */
  units?: string[];
  /** `points` counts the positions in space that the channels make up. */
  points?: number;
  /** `events` counts the events of each label. */
  events?: Record<string, number>;
  /** `split` is absent unless the files came as a training part and a test part. */
  split?: Split;
  format?: string;
  /** `layout` says in words what a row or an axis was taken to be. */
  layout?: string;
  /** `rows` is the same for programs: a value of the `layout` option. */
  rows?: string;
  /** `width` counts the channels that were there to choose from. */
  width?: number;
  columns?: Column[];
  /** `rowsPerFrame` is the number of rows that were found to make one frame, if more than one. */
  rowsPerFrame?: number;
  /**
   * `longestTrial` counts the rows of the longest sequence, in a table without a time whose ids alone
   * do not tell its sequences apart. It shows where a new file without labels has run two together.
   */
  longestTrial?: number;
  /** `gaps` counts the missing values that were interpolated. */
  gaps?: number;
  /** `reasons` holds each decision that a rule made. A model does not keep them. */
  reasons?: Reason[];
  /** `fileChannels` holds the channels' names before `channelNames`, if that changed any. */
  fileChannels?: string[];
  /** `fileClasses` holds the classes' names before `classNames`, if that changed any. */
  fileClasses?: string[];
  /** `labelCandidates` holds, for data without labels, what the `label` option could name. */
  labelCandidates?: string[];
  /** `groupCandidates` holds, for data without groups, the values of the `group` option that might say who was recorded. */
  groupCandidates?: string[];
  /** `groupExamples` holds, for each of those, two of the names that it gives. */
  groupExamples?: string[];
  /** `options` holds the reading options that the caller gave. */
  options?: Record<string, OptionValue>;
  notes: Note[];
}

/** `TimeDifference` is one tested duration or moment. */
export interface TimeDifference {
  /** `means` holds the reference's and the class's. */
  means: [number, number];
  /** `difference` is the class less the reference. That of a span is its mean there, in the channel's unit. */
  difference: number;
  /** `low` and High bound its 95% interval. Like P, that is corrected over everything tested with it. */
  low: number;
  high: number;
  p: number;
  differs: boolean;
}

/** `TimedEvent` is an event with its recording's name and its times. */
export interface TimedEvent {
  /** `recording` is the id of the recording that it lies in, and Sequence is that recording's index. */
  recording: string;
  sequence: number;
  label: string;
  /**
   * `start` and End are in the recording's own times. Without times they are seconds by its
   * rate, or else frames. The end is exclusive.
   */
  start: number;
  end: number;
  /** `from` is its first frame and To the frame after its last, counted from the recording's start. */
  from: number;
  to: number;
}

/** `Timing` compares how long the classes take, and when they reach each stage of their common template. */
export interface Timing {
  /** `unit` is that of the durations. */
  unit: "s" | "frames";
  /**
   * `aligned` is set unless the classes are so unlike that they share no stages. Then only their
   * durations are compared, and the report's shape is its curves as recorded.
   */
  aligned: boolean;
  /** `findings` says in plain words what differs in timing, and what in shape. */
  findings: string[];
  /** `classes` has an entry for each class that was tested against the reference. */
  classes: ClassTiming[];
}

/** `Trial` is one sequence in a view. */
export interface Trial {
  index: number;
  id: string;
  label: string;
  group: string;
  heldOut: boolean;
  duration: number;
  /**
   * `stages` holds the share of the trial at which each stage of its own class
   * ends. It is empty without a label.
   */
  stages: number[];
  /** `path` holds the view's number of evenly timed points, each as x, y and z. */
  path: number[];
}

/** `TrialPoses` is how the body moves in one sequence. */
export interface TrialPoses {
  index: number;
  id: string;
  label: string;
  poses: number[];
  /** `absent` lists the joints that were never seen in it, and are not to be drawn. */
  absent: number[];
}

/** `TuningTrial` is one setting that tuning tried, and how it did on so many folds. */
export interface TuningTrial {
  options: FitOptions;
  folds: number;
  accuracy: number;
  logLoss: number;
  chosen: boolean;
}

/** `Underway` is an event that has not ended yet. */
export interface Underway {
  label: string;
  /** `progress` is the share of its stages that it has reached. */
  progress: number;
}

/** `View` is one picture of the data. Every path in it is Points x 3. */
export interface View {
  axes: ViewAxis[];
  points: number;
  /** `classes` names all the classes, and Means holds those that are shown. */
  classes: string[];
  means: ClassMean[];
  /** `trials` holds those to draw, out of Total. */
  trials: Trial[];
  total: number;
  /** `heldOut` counts the held-out ones among Total. */
  heldOut: number;
  /** `wild` counts the trials that lie so far out that they were left out of the means. */
  wild?: number;
  /** `curves` holds the channels that the `curves` option names. */
  curves?: Curve[];
  /** `bandsHeldOut` is set if the bands come from held-out trials alone. */
  bandsHeldOut: boolean;
  /** `focused` is set if the axes were chosen to separate the shown classes. */
  focused: boolean;
  aligned: boolean;
  /** `timed` is set if durations are in the data's unit of time, and not in frames. */
  timed: boolean;
  notes: Note[];
}

/** `ViewAxis` is one coordinate of a view. */
export interface ViewAxis {
  title: string;
  /**
   * `weights` gives the coordinate from the model's axes. It is empty for the
   * spare axis, against which a model with a single axis is drawn.
   */
  weights: number[];
  /** `low` and High frame the means, the bands and all drawn trials but strays. */
  low: number;
  high: number;
}
