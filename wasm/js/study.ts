import { type Dataset, datasetValue } from "./dataset.js";
import { run } from "./engine/pool.js";
import type { Value } from "./engine/protocol.js";
import { splitOptions } from "./options.js";
import type { Control } from "./types/common.js";
import type { FitOptions } from "./types/model.js";
import type {
  CompareOptions,
  Comparison,
  Evaluation,
  ExplainOptions,
  Explanation,
  SplitOptions,
} from "./types/study.js";

export interface StudyOptions extends SplitOptions, Control {
  /** A separate test set. Without one, the study cross-validates. */
  test?: Dataset | undefined;
}

/** Measures a method on sequences that it was not fitted on. */
export function evaluate(data: Dataset, options: FitOptions & StudyOptions = {}): Promise<Evaluation> {
  return study("evaluate", data, options);
}

/** Measures methods, classifiers and settings against each other, on the same splits. */
export function compare(data: Dataset, options: CompareOptions & StudyOptions = {}): Promise<Comparison> {
  return study("compare", data, options);
}

/** Finds which sensors matter, and in which parts of the movement classes differ. */
export function explain(data: Dataset, options: ExplainOptions & StudyOptions = {}): Promise<Explanation> {
  return study("explain", data, options);
}

/** @internal Go plans each round of tasks; this spreads them over the workers without reading them. */
export async function study<Report>(kind: string, data: Dataset, { test, ...given }: StudyOptions): Promise<Report> {
  const [options, { signal, onProgress }] = splitOptions(given);
  const inputs = (test ? [data, test] : [data]).map(datasetValue);
  const outlines = [];
  for (const input of inputs) outlines.push((await run({ op: "outline", inputs: [input] }, { signal })).result);
  const job = { kind, options, data: outlines[0], test: outlines[1] };
  const outcomes: unknown[] = [];
  let done = 0;
  for (;;) {
    const { result } = await run<Step<Report>>({ op: "next", args: { job, outcomes } }, { signal });
    if (!result.tasks) {
      onProgress?.({ fraction: 1 });
      return result.report;
    }
    const [from, share] = [done, (1 - done) * (result.share ?? 1)];
    const report = (fraction: number) => onProgress?.({ fraction: from + share * fraction });
    outcomes.push(...(await runAll(result.tasks, inputs, signal, report)));
    done += share;
  }
}

interface Step<Report> {
  tasks?: unknown[];
  /** How much of the remaining work these tasks are. */
  share?: number;
  report: Report;
}

/** Returns the outcomes in task order. The first failure stops the other tasks. */
async function runAll(
  tasks: unknown[],
  inputs: Value[],
  signal: AbortSignal | undefined,
  report: (fraction: number) => void,
) {
  // One controller a task: Node warns of a leak when a signal has many listeners.
  const controllers = tasks.map(() => new AbortController());
  const stopAll = () => {
    for (const controller of controllers.toReversed()) controller.abort(signal?.reason);
  };
  signal?.addEventListener("abort", stopAll);
  if (signal?.aborted) stopAll();
  let done = 0;
  try {
    return await Promise.all(
      tasks.map(async (task, i) => {
        let counted = 0;
        const onProgress = ({ fraction }: { fraction: number }) => {
          done += fraction - counted;
          counted = fraction;
          report(Math.min(done / tasks.length, 1));
        };
        return (
          await run({ op: "run", args: task, inputs, patient: true }, { signal: controllers[i]?.signal, onProgress })
        ).result;
      }),
    );
  } finally {
    signal?.removeEventListener("abort", stopAll);
    stopAll();
  }
}
