import { interpolateNumber } from "d3";
import type { Trajectory, View } from "../../wasm/js/api.js";

/**
 * The views on the way from one to another. Each is a linear picture of the same frames,
 * so moving the points straight is the same as turning the axes.
 */
export function turn(from: View, to: View): (share: number) => View {
  if (from.points !== to.points) return () => to;
  const trials = new Map(from.trials.map((trial) => [trial.index, trial.path]));
  const means = new Map(from.means.map((mean) => [mean.label, mean.path]));
  return (share) => {
    const moved = <T extends Trajectory>(end: T, start: number[] | undefined): T => {
      const between = (value: number, at: number) => value + share * ((end.path[at] as number) - value);
      return start ? { ...end, path: start.map(between) } : end;
    };
    return {
      ...to,
      axes: to.axes.map((axis, a) => {
        const { low, high } = from.axes[a] ?? axis;
        return {
          ...axis,
          low: interpolateNumber(low, axis.low)(share),
          high: interpolateNumber(high, axis.high)(share),
        };
      }),
      trials: to.trials.map((trial) => moved(trial, trials.get(trial.index))),
      means: to.means.map((mean) => moved(mean, means.get(mean.label))),
    };
  };
}
