import { type Dataset, datasetValue } from "./dataset.js";
import { wholeEvaluation } from "./evaluation.js";
import { type FitRequest, splitScan } from "./events.js";
import { runJob } from "./job.js";
import type { Control } from "./types/common.js";
import type {
  CompareOptions,
  Comparison,
  EvaluateOptions,
  Evaluation,
  ExplainOptions,
  Explanation,
  FitOptions,
  ScanEvaluation,
} from "./types/generated.js";

export interface StudyOptions extends EvaluateOptions, Control {
  /** A separate test set. Without one, the study cross-validates. */
  test?: Dataset | undefined;
}

/** Measures how well events are found in recordings that the model was not fitted on. */
export function evaluate(data: Dataset, options: FitRequest & StudyOptions & { scan: true }): Promise<ScanEvaluation>;
/** Measures a method on sequences that it was not fitted on. */
export function evaluate(data: Dataset, options?: FitOptions & StudyOptions): Promise<Evaluation>;
export async function evaluate(
  data: Dataset,
  options: FitRequest & StudyOptions = {},
): Promise<Evaluation | ScanEvaluation> {
  const { scans, args, given } = splitScan(options);
  if (scans) return (await study<ScanEvaluation>("evaluateScan", data, given, args)).result;
  return wholeEvaluation(await study<Evaluation>("evaluate", data, given));
}

/** Measures methods, classifiers and settings against each other, on the same splits. */
export async function compare(
  data: Dataset,
  options: Omit<FitOptions, keyof CompareOptions> & CompareOptions & StudyOptions = {},
): Promise<Comparison> {
  return (await study<Comparison>("compare", data, options)).result;
}

/** Finds which sensors matter, and in which parts of the movement classes differ. */
export async function explain(
  data: Dataset,
  options: FitOptions & ExplainOptions & StudyOptions = {},
): Promise<Explanation> {
  return (await study<Explanation>("explain", data, options)).result;
}

function study<Report>(op: string, data: Dataset, { test, ...given }: StudyOptions, args?: object) {
  const inputs = (test ? [data, test] : [data]).map(datasetValue);
  return runJob<Report>({ op, inputs, args }, given);
}
