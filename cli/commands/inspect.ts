import { inspect, type Summary } from "../../wasm/js/api.js";
import type { Command } from "../command.js";
import { loadData } from "../inputs.js";
import { count, table } from "../terminal.js";

export const inspectCommand: Command = {
  summary: "Show how the data was understood.",
  usage: "DATA...",
  operands: [1, Number.POSITIVE_INFINITY],
  takes: ["load"],
  onlyReads: true,
  async run(call) {
    const summary = await inspect(await loadData(call, call.operands));
    const sections = [
      overview(summary),
      columns(summary),
      classes(summary),
      tally("group", summary.groups),
      tally("event", summary.events ?? {}, "times"),
      checks(summary),
      reasons(summary),
    ];
    return { json: summary, text: sections.filter(Boolean).join("\n\n") };
  },
};

function overview(summary: Summary): string {
  const { sequences, frames, channels, format, layout, rates, points, split } = summary;
  const { min, median, max } = summary.lengths;
  const rate = [...new Set(rates?.map((end) => Number(end.toPrecision(4))))].join(" to ");
  const lengths = min === max ? count(min, "frame") : `${min} to ${max} frames, with a median of ${median}`;
  return [
    `${count(sequences, "sequence")}, ${count(frames, "frame")}, ${count(channels.length, "channel")}`,
    `Read as ${format}: ${layout}.`,
    `A sequence has ${lengths}${rate && `, at ${rate} Hz`}.`,
    points && `The channels hold ${count(points, "point")} in space.`,
    split && `The files give a split: ${count(split.train, "sequence")} to train on, and ${split.test} to test on.`,
  ]
    .filter(Boolean)
    .join("\n");
}

/** Every column that is no channel, then the channels with their ranges. */
function columns({ columns = [], channels, ranges, units }: Summary): string {
  const others = columns
    .filter(({ role }) => role !== "channel")
    .map(({ name, role, reason }) => [name || "(unnamed)", role === "ignored" ? `left out: ${reason}` : role, "", ""]);
  const measured = channels.map((name, i) => [
    name,
    units?.[i] ? `channel, in ${units[i]}` : "channel",
    ...(ranges[i] ?? []).map((end) => Number(end.toPrecision(4))),
  ]);
  return table([["column", "role", "min", "max"], ...shortened(others), ...shortened(measured)]);
}

function classes({ classes, unlabelled, sequences, labelCandidates, events }: Summary): string {
  if (unlabelled < sequences) return tally("class", { ...classes, ...(unlabelled > 0 && { "(none)": unlabelled }) });
  if (events) return "Only the events have labels. Learn to find them with --scan, or make trials of them with cut.";
  if (labelCandidates) return `There are no labels. --label could name ${quoted(labelCandidates)}.`;
  return "There are no labels. To fit a model, give them with --label, --pattern or --label-file.";
}

/** Puts a2 before a10. localeCompare would load ICU, which takes longer than reading a small file. */
function sortKey(name: string): string {
  return name.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(20, "0"));
}

function tally(kind: string, counts: Record<string, number>, what = "sequences"): string {
  const rows = Object.entries(counts).sort(([a], [b]) => (sortKey(a) < sortKey(b) ? -1 : 1));
  return rows.length > 0 ? table([[kind, what], ...shortened(rows)]) : "";
}

function checks({ gaps = 0, constantChannels, duplicates }: Summary): string {
  const copies = duplicates.slice(0, 3).map((ids) => ids.slice(0, 3).map(quote).join(" = "));
  return table([
    ["Gaps", gaps > 0 ? `${count(gaps, "value")} interpolated` : "none"],
    ["Constant channels", quoted(constantChannels) || "none"],
    ["Duplicate sequences", copies.length > 0 ? `${count(duplicates.length, "set")}: ${copies.join("; ")}` : "none"],
  ]);
}

function reasons({ reasons = [] }: Summary): string {
  return reasons.length > 0 ? table([["rule", "decision"], ...reasons.map(({ rule, text }) => [rule, text])]) : "";
}

type Row = (string | number)[];

function shortened(rows: Row[]): Row[] {
  const most = 40;
  return rows.length > most + 1 ? [...rows.slice(0, most), [`and ${rows.length - most} more`]] : rows;
}

const quote = (name: string) => JSON.stringify(name);

function quoted(names: string[]): string {
  const most = 8;
  return names.slice(0, most).map(quote).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}
