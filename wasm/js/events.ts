import { type Dataset, datasetValue, runForDataset } from "./dataset.js";
import { run } from "./engine/pool.js";
import { SeqlensError } from "./error.js";
import { splitOptions } from "./options.js";
import type { Control } from "./types/common.js";
import type { CutOptions, FitOptions, Mark, ScanOptions, TimedEvent } from "./types/generated.js";

/** Events in place of a dataset's own. A scan's whole result will do too. */
export type Marks = readonly Mark[] | { events: readonly Mark[] };

/** Checks what JSON cannot, and leaves out all that the core does not read. */
function plainMarks(given: Marks | undefined): Mark[] | undefined {
  if (given === undefined || given === null) return undefined;
  const marks: unknown = Array.isArray(given) ? given : (given as { events?: unknown }).events;
  if (!Array.isArray(marks)) {
    throw new SeqlensError("bad-option", "`events` must be a list here; a table of events is an option of load()");
  }
  return marks.map((mark: Partial<Mark> | null, i) => {
    const { recording, sequence, label, from, to } = mark ?? {};
    if (![from, to, sequence ?? 0].every(Number.isSafeInteger)) {
      throw new SeqlensError("bad-data", `event ${i + 1} needs whole numbers of frames as its from and to`);
    }
    return { recording: String(recording ?? ""), sequence, label: String(label ?? ""), from, to } as Mark;
  });
}

export interface FitRequest extends FitOptions, ScanOptions, Control {
  /** With `scan`, the events to learn from, in place of the dataset's own. */
  events?: Marks | undefined;
}

/** @internal Says whether a fit is to find events, and takes what only the bridge reads out of its options. */
export function splitScan<Given extends FitRequest>({ scan, events, ...given }: Given) {
  if (scan) return { scans: true, args: { marks: plainMarks(events) }, given: { ...given, scan } };
  const { delay, sensitivity, partial, idle, kinds } = given;
  const [stray] = Object.entries({ events, delay, sensitivity, partial, idle, kinds }).filter(
    ([, value]) => value != null,
  );
  if (stray)
    throw new SeqlensError("bad-option", `\`${stray[0]}\` has an effect only with \`scan\``, { option: "scan" });
  return { scans: false, args: {}, given };
}

/** Makes a trial of each event, with its recording's group. Without `events`, it cuts the dataset's own. */
export async function cut(data: Dataset, events?: Marks, given: CutOptions & Control = {}): Promise<Dataset> {
  const [options, control] = splitOptions(given);
  const args = { options, marks: plainMarks(events) };
  return runForDataset({ op: "cut", args, inputs: [datasetValue(data)] }, control);
}

/** Lists events in order, each with its recording and its times. Without `events`, it lists the dataset's own. */
export async function eventsOf(
  data: Dataset,
  events?: readonly (Mark & { probability?: number | undefined })[],
  given: Omit<CutOptions, "labelBy"> & Control = {},
): Promise<(TimedEvent & { probability?: number })[]> {
  if (events?.length === 0) return [];
  const [options, control] = splitOptions(given);
  const args = { options, marks: plainMarks(events) };
  const { result } = await run<TimedEvent[]>({ op: "events", args, inputs: [datasetValue(data)] }, control);
  const keyOf = ({ label, from, to }: Mark, recording: unknown) => JSON.stringify([recording, label, from, to]);
  const probabilities = new Map(
    events?.map((mark) => [keyOf(mark, mark.recording ?? data.ids[mark.sequence ?? 0]), mark.probability]),
  );
  return result.map((event) => {
    const probability = probabilities.get(keyOf(event, event.recording));
    return probability === undefined ? event : { ...event, probability };
  });
}
