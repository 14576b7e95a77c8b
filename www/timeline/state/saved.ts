import { greatest, sort } from "d3";

/** The name under which the timeline saves its events. */
export const eventsFileName = "events.csv";

/**
 * The newest table among some files that starts as the timeline saves one. The reader takes a table of events only when
 * it is told to. Of thousands of files, only the smallest and those named like events are opened.
 */
export async function savedEventsAmong(files: File[]): Promise<File | undefined> {
  const csvs = files.length > 1 ? files.filter(({ name }) => /\.csv$/i.test(name)) : [];
  const likely = sort(csvs, ({ size }) => size).filter(({ name }, rank) => rank < 50 || /events/i.test(name));
  const starts = await Promise.all(likely.map((file) => file.slice(0, 64).text()));
  const tables = likely.filter((_, i) => starts[i]?.startsWith("file,start,end,label"));
  return greatest(tables, (file) => file.lastModified);
}
