// Runs a job of the core: Go plans each round of tasks, and this spreads them over the workers without reading them.

import { run } from "./engine/pool.js";
import type { Answer, Call, Value } from "./engine/protocol.js";
import { splitOptions } from "./options.js";
import type { Control } from "./types/common.js";

interface Step<Result> {
  tasks?: unknown[];
  /** How much of the remaining work these tasks are. */
  share?: number;
  result: Result;
}

/** @internal */
export interface JobAnswer<Result> extends Answer<Result> {
  /** The bytes that came with the tasks' outcomes, in the order of the tasks. */
  arrays: Answer<unknown>["parts"];
}

/** @internal `given` holds the job's options, and what steers the call. */
export async function runJob<Result>({ output = 0, args, ...call }: Call, given: Control): Promise<JobAnswer<Result>> {
  const [options, { signal, onProgress }] = splitOptions(given);
  const outcomes: unknown[] = [];
  const arrays: JobAnswer<Result>["arrays"] = [];
  let done = 0;
  /** Reports the progress of something that takes this share of the remaining work. */
  const within = (share: number) => (fraction: number) => {
    const overall = done + (1 - done) * share * fraction;
    if (overall < 1) onProgress?.({ fraction: overall });
  };
  for (;;) {
    const carried: Value[] = arrays.length > 0 ? [{ id: 0, kind: "files", parts: arrays }] : [];
    // Only the last step works for long, and every step ends by reporting 1.
    const { result: step, parts } = await run<Step<Result>>(
      {
        ...call,
        inputs: [...(call.inputs ?? []), ...carried],
        args: { ...(args as object), options, outcomes },
        output,
      },
      { signal, onProgress: ({ fraction }) => fraction < 1 && within(1)(fraction) },
    );
    if (!step.tasks) {
      onProgress?.({ fraction: 1 });
      return { result: step.result, parts, arrays };
    }
    const share = step.share ?? lastRoundShare;
    const calls = step.tasks.map((task) => ({ ...call, args: { ...(args as object), options, task }, patient: true }));
    for (const answer of await runAll(calls, signal, within(share))) {
      outcomes.push(answer.result);
      arrays.push(...answer.parts);
    }
    done += (1 - done) * share;
  }
}

/** The last round leaves a little for making the result. */
const lastRoundShare = 0.99;

/** Returns the answers in the order of the calls. The first failure stops the others. */
async function runAll(calls: Call[], signal: AbortSignal | undefined, report: (fraction: number) => void) {
  // One controller a call: Node warns of a leak when a signal has many listeners.
  const controllers = calls.map(() => new AbortController());
  const stopAll = () => {
    for (const controller of controllers.toReversed()) controller.abort(signal?.reason);
  };
  signal?.addEventListener("abort", stopAll);
  if (signal?.aborted) stopAll();
  let done = 0;
  try {
    return await Promise.all(
      calls.map((call, i) => {
        let counted = 0;
        const onProgress = ({ fraction }: { fraction: number }) => {
          done += fraction - counted;
          counted = fraction;
          report(Math.min(done / calls.length, 1));
        };
        return run(call, { signal: controllers[i]?.signal, onProgress });
      }),
    );
  } finally {
    signal?.removeEventListener("abort", stopAll);
    stopAll();
  }
}
