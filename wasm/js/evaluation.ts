// An evaluation's scores and confusion matrix cross apart from the rest, since they grow with the number of classes.

import type { JobAnswer } from "./job.js";
import type { Evaluation, HeldOutPrediction } from "./types/generated.js";

/** Beyond this many scores, they and the confusion matrix become plain arrays only when they are first read. */
const mostEagerScores = 1_000_000;

/** @internal Puts an evaluation together again. Each task's array holds a fold's scores, with a row a prediction. */
export function wholeEvaluation({ result, parts, arrays }: JobAnswer<Evaluation>): Evaluation {
  const { predictions, classes } = result;
  const counted = arrays.map(() => 0);
  const rows = new Map(predictions.map(({ index, fold }) => [index, (counted[fold] as number)++]));
  const scoresOf = ({ index, fold }: HeldOutPrediction) => {
    const { buffer } = arrays[fold] as Uint8Array<ArrayBuffer>;
    return Array.from(new Float64Array(buffer, 8 * (rows.get(index) as number) * classes.length, classes.length));
  };
  const fill = predictions.length * classes.length > mostEagerScores ? fillOnFirstRead : fillNow;
  fill(predictions, "scores", scoresOf);
  fill([result], "confusion", () => JSON.parse(new TextDecoder().decode(parts[0])));
  return result;
}

function fillNow<T, Key extends keyof T>(objects: T[], key: Key, read: (object: T) => T[Key]): void {
  for (const object of objects) object[key] = read(object);
}

/** The objects share one pair of accessors, which takes far less memory than a pair each. */
function fillOnFirstRead<T, Key extends keyof T>(objects: T[], key: Key, read: (object: T) => T[Key]): void {
  const accessors = {
    get(this: T) {
      this[key] = read(this);
      return this[key];
    },
    set(this: T, value: T[Key]) {
      Object.defineProperty(this, key, { value, writable: true });
    },
  };
  for (const object of objects) Object.defineProperty(object, key, accessors);
}
