// The default model's speed, on one thread: ./build.sh bench rocket [--sets=A,B] [minirocket|tune]

import { evaluate, fit, init } from "seqlens";
import {
  copier,
  geometricMean,
  header,
  inNewProcess,
  loadWorkload,
  milliseconds,
  native,
  onFresh,
  row,
  runParts,
  type Side,
  sideBySide,
  type Timing,
  timed,
  times,
} from "./harness.js";
import { sets } from "./sets.js";

/** A call on the largest set takes many seconds, which need neither warming nor a median. */
async function compared(set: string, ours: Side, theirs: Side): Promise<[Timing, Timing]> {
  return set === "arabic" ? [await ours(), await theirs()] : sideBySide(ours, theirs);
}

async function ourSide(set: string): Promise<Side> {
  const [train, test] = [copier(await loadWorkload(set, "TRAIN")), copier(await loadWorkload(set, "TEST"))];
  return async () => {
    const [known, unseen] = [await train(), await test()];
    return timed(async () => void (await (await fit(known)).predict(unseen)));
  };
}

async function minirocket() {
  const aeon = native("aeon");
  const ratios: number[] = [];
  header("Fit, calibration included, plus prediction", "Set", "MiniRocket", "seqlens", "Ratio", "First call");
  for (const set of sets) {
    const [mine, theirs] = await compared(set, await ourSide(set), aeon.side("rocket", set, { kind: "minirocket" }));
    const ratio = theirs.seconds / mine.seconds;
    ratios.push(ratio);
    const first = inNewProcess<number>("first", set);
    row(set, milliseconds(theirs.seconds), milliseconds(mine.seconds), times(ratio), milliseconds(first));
  }
  row("geometric mean", "", "", times(geometricMean(ratios)), "");
  aeon.close();
}

async function tune() {
  header("Tuning", "Set", "`tune`", "`evaluate`", "In evaluations");
  for (const set of sets) {
    const fresh = copier(await loadWorkload(set, "TRAIN"));
    const tuning = onFresh(fresh, async (data) => void (await fit(data, { tune: true })));
    const evaluating = onFresh(fresh, async (data) => void (await evaluate(data)));
    const [tuned, evaluated] = await compared(set, tuning, evaluating);
    row(set, milliseconds(tuned.seconds), milliseconds(evaluated.seconds), times(tuned.seconds / evaluated.seconds));
  }
}

await init({ workers: 1 });
const [flag, set] = process.argv.slice(2);
if (flag === "--first") console.log((await (await ourSide(set as string))()).seconds);
else await runParts({ minirocket, tune });
