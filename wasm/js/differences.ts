import { type Dataset, datasetValue } from "./dataset.js";
import { runJob } from "./job.js";
import type { Control } from "./types/common.js";
import type { Differences, DifferencesOptions } from "./types/generated.js";

/** Finds in which channels, when and by how much classes differ, and whether in timing or in shape. It needs no model. */
export async function differences(data: Dataset, options: DifferencesOptions & Control = {}): Promise<Differences> {
  const { result, parts } = await runJob<Differences>({ op: "differences", inputs: [datasetValue(data)] }, options);
  // The curves' values come beside the report, each list after its length.
  const values = new Float64Array((parts[0] as Uint8Array).buffer);
  let at = 0;
  for (const curve of [...result.curves, ...(result.shape?.curves ?? [])]) {
    for (const list of [curve.mean, curve.deviation, curve.difference, curve.t]) {
      for (let left = values[at++] as number; left > 0; left--) list.push(values[at++] as number);
    }
  }
  return result;
}
