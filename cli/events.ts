// What the commands do with events, and print about them.

import { cut, type Dataset, type Model, type ScanEvaluation, SeqlensError } from "../wasm/js/api.js";
import { count, percent, table } from "./terminal.js";

/** Larger tables are too long to read, and are left out. --json has them. */
const mostRows = 30;
const mostColumns = 13;

/** Rounds away what arithmetic on times leaves behind. */
export function rounded(value: number, digits = 3): number {
  return Number(value.toFixed(digits));
}

/** What a model draws of some data. One that finds events draws those that are marked, or else those that it finds. */
export async function trialsFor(model: Model, data: Dataset): Promise<Dataset> {
  if (!model.scans) return data;
  const { idle, kinds } = model.options;
  if (data.events.length > 0) return cut(data, undefined, { idle, kinds });
  if (data.labels?.some((label) => model.classes.includes(label ?? ""))) return data;
  const { events } = await model.scan(data);
  if (events.length === 0)
    throw new SeqlensError("bad-data", "the model finds no event in this data, so there is nothing to draw");
  return cut(data, events);
}

export function describeScanningModel({ classes, channels, delay, rate }: Model): string {
  const wait = rate ? `${rounded(delay ?? 0, 2)} s` : count(delay ?? 0, "frame");
  return [
    `Learned to find ${count(classes.length, "class", "classes")} of events in ${count(channels.length, "channel")}.`,
    table([
      ["  classes", classes.slice(0, mostRows).join(", ") + (classes.length > mostRows ? ", …" : "")],
      ["  live", `an event is reported at most ${wait} after its end`],
    ]),
  ].join("\n");
}

export function describeScanEvaluation(report: ScanEvaluation): string {
  return [headline(report), perClass(report), perRecording(report), confusion(report)].filter(Boolean).join("\n\n");
}

function headline(report: ScanEvaluation): string {
  const { hits, events, found, falseAlarms, falseAlarmsPerMinute, unit } = report;
  const rate = falseAlarmsPerMinute === undefined ? "" : `, or ${rounded(falseAlarmsPerMinute, 2)} a minute`;
  return [
    `Event F1 ${percent(report.f1)}: recall ${percent(report.recall)} (${hits} of ${events} true events), ` +
      `precision ${percent(report.precision)} (${hits} of ${found} found).`,
    `Tested with ${report.protocol.description}.`,
    `${count(falseAlarms, "false alarm")}${rate}. A class's count in a recording is off by ${rounded(report.countError, 2)} on average.`,
    `Starts are off by ${rounded(report.startError, 2)} ${unit} on average, and ends by ${rounded(report.endError, 2)}.`,
  ].join("\n");
}

type Rates = Pick<ScanEvaluation, "events" | "found" | "precision" | "recall" | "f1">;

function rates(title: string, rows: [string, Rates][]): string {
  if (rows.length < 2 || rows.length > mostRows) return "";
  return table([
    [title, "true", "found", "precision", "recall", "F1"],
    ...rows.map(([name, r]) => [name, r.events, r.found, percent(r.precision), percent(r.recall), percent(r.f1)]),
  ]);
}

function perClass({ perClass }: ScanEvaluation): string {
  return rates(
    "class",
    perClass.map((row) => [row.label, row]),
  );
}

function perRecording({ perRecording }: ScanEvaluation): string {
  return rates(
    "recording",
    perRecording.map((row) => [row.recording, row]),
  );
}

function confusion({ classes, confusion }: ScanEvaluation): string {
  if (classes.length > mostColumns) return "";
  const rows = confusion.map((row, i) => [classes[i] ?? "", ...row.map((n) => n || "·")]);
  return table([["true \\ found", ...classes], ...rows]);
}
