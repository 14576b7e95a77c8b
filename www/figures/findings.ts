// What the studies found, in words. The command line prints these too, so they import no drawing code.

import type { Comparison, ComparisonRow, Evaluation, Explanation, Interval, PairPhases } from "../../wasm/js/api.js";
import { count, percent, whole } from "./numbers.js";

/** What people call each kind of observation. */
export const observations: Record<Interval["over"], string> = {
  groups: "people",
  recordings: "recordings",
  blocks: "separate stretches",
  sequences: "sequences",
};

const mostNamed = 5;

/** "a", "a and b", "a, b and c"; a long list ends in a count of the rest. */
function listOf(items: string[]): string {
  const shown =
    items.length > mostNamed + 1 ? [...items.slice(0, mostNamed), `${whole(items.length - mostNamed)} others`] : items;
  return [shown.slice(0, -1).join(", "), shown.at(-1)].filter(Boolean).join(" and ");
}

export function pointsOf(share: number): string {
  return (100 * share).toFixed(1).replace(/^-(?=0\.0$)/, "");
}

/** The answer to "can the classes be told apart?". */
export function answerOf({ beatsChance, accuracy, chance, interval }: Evaluation): string {
  if (beatsChance) return "Yes: the model does better than chance.";
  if (accuracy <= chance) return "No: the model does no better than chance.";
  return (
    `No, not on this evidence: ${percent(accuracy)} could be luck. ` +
    `More ${observations[interval.over]} would be needed to tell.`
  );
}

/** That answer, and the figures behind it. */
export function verdictOf(report: Evaluation): string {
  return `${answerOf(report)} ${evidenceOf(report)}`;
}

export function evidenceOf({ accuracy, correct, tested, interval, chance, protocol }: Evaluation): string {
  return (
    `${percent(accuracy)} of held-out sequences were classified correctly (${whole(correct)} of ${whole(tested)}), tested with ` +
    `${protocol.description}. The 95% interval over ${interval.over} is ${percent(interval.low)} to ` +
    `${percent(interval.high)}; chance is ${percent(chance)}.`
  );
}

export function modelName({ method, classifier }: ComparisonRow): string {
  return `${method} + ${classifier}`;
}

/** The answer to "would another method do better?". */
export function rankingOf({ rows, sweep }: Comparison): string {
  const scored = rows.filter((row) => row.figures);
  const best = scored.find((row) => !row.gap);
  if (!best?.figures || scored.length < 2) return "";
  const own = scored.find((row) => row.own);
  const setting = sweep && best.value !== undefined ? ` with ${sweep} ${best.value}` : "";
  const name = `${modelName(best)}${setting}${best.dims ? `, on up to ${count(best.dims, "axis", "axes")}` : ""}`;
  const lead = `${best.own ? `Your model (${name}) does best` : `The best is ${name}`}: ${percent(best.figures.accuracy)}.`;
  const standing = own?.behind ? "is behind it" : "is not shown to be behind it";
  const yours = own?.figures && own !== best ? `Your model, with ${percent(own.figures.accuracy)}, ${standing}.` : "";
  return [lead, yours, othersOf(scored.filter((row) => row !== best))].filter(Boolean).join(" ");
}

function othersOf(others: ComparisonRow[]): string {
  const behind = others.filter((row) => row.behind).length;
  if (behind === others.length) return "A paired test puts every other row behind it.";
  if (behind === 0) return "A paired test puts no row behind it, so the order may be luck.";
  return `A paired test puts ${behind} of the ${others.length} other rows behind it; the rest may be just as good.`;
}

/** How the sensors were measured, as the start of a sentence. */
export function measurerOf({ refitted }: Explanation): string {
  return refitted ? "The model was fitted again" : "A quick linear model was fitted";
}

/** What marks a part of the movement that differs. */
export const phaseMarks = { level: "*", spread: "~" };

/** The answers to "which sensors matter?" and "in which phase do the classes differ?". */
export function findingsOf(report: Explanation): string[] {
  return [whichSensors(report), whichPhase(report)].filter(Boolean);
}

function whichSensors({ sensors, tooFew, over, chance }: Explanation): string {
  if (sensors.length === 0) return "";
  if (tooFew) return `There are too few ${observations[over]} to tell which sensors matter.`;
  if (!sensors.some((sensor) => sensor.matters)) {
    return "No sensor is shown to matter: none tells the classes apart, and none is clearly missed when it is left out.";
  }
  const needed = sensors.filter((sensor) => sensor.needed);
  const losses = needed.map(
    ({ name, loss, interval: { low, high } }) =>
      `“${name}” costs ${pointsOf(loss)} points (${pointsOf(low)} to ${pointsOf(high)})`,
  );
  const informative = sensors.filter((sensor) => sensor.informative).sort((a, b) => b.alone - a.alone);
  const accuracies = informative.map(({ name, alone }) => `“${name}” (${percent(alone)})`);
  const missed =
    needed.length > 0
      ? `Leaving out ${listOf(losses)}.`
      : sensors.length > 1 && "No single sensor is clearly missed when it is left out.";
  const alone =
    informative.length > 0 &&
    `Alone, ${listOf(accuracies)} ${informative.length > 1 ? "beat" : "beats"} the ${percent(chance)} of chance.`;
  const weaker = sensors.filter((sensor) => sensor.matters && !sensor.needed && !sensor.informative);
  const differing =
    weaker.length > 0 &&
    `The classes ${losses.length + accuracies.length > 0 ? "also " : ""}differ at ${listOf(weaker.map(({ name }) => `“${name}”`))}.`;
  return (needed.length > 0 ? [missed, alone, differing] : [alone, differing, missed]).filter(Boolean).join(" ");
}

function whichPhase({ phases, over }: Explanation): string {
  const [first, ...others] = phases;
  if (!first) return "";
  const pair = `“${first.classes[0]}” and “${first.classes[1]}”`;
  const subject = others.length > 0 ? `${pair}, the pair hardest to tell apart,` : pair;
  const differing = others.filter(({ parts }) => parts.some((part) => part.significant)).length;
  const rest = differing > 0 ? ` ${howManyOf(differing, others.length)} in some part.` : "";
  if (first.tooFew) {
    const [a, b] = first.observations;
    const sizes = a === b ? `${a} in each class` : `${a} against ${b}`;
    return `There are too few ${observations[over]} (${sizes}) to tell when ${pair} differ: no difference, however large, could pass the test.${rest}`;
  }
  const [level, spread] = [stretchesOf(first, "level"), stretchesOf(first, "spread")];
  const ways = [
    level && `at ${level} of the movement`,
    spread && `in how much they shake or vary at ${spread}${level ? "" : " of the movement"}`,
  ];
  return level || spread
    ? `${subject} differ ${ways.filter(Boolean).join(", and ")}.${rest}`
    : `${subject} differ in no single part by more than chance allows.${rest}`;
}

function howManyOf(differing: number, pairs: number): string {
  if (differing === pairs) return "Every other pair differs";
  return `Of the other ${count(pairs, "pair")}, ${differing} ${differing > 1 ? "differ" : "differs"}`;
}

/** The runs of parts that differ in one way, such as "0–25% and 50–75%". */
function stretchesOf({ parts }: PairPhases, way: "level" | "spread"): string {
  const stretches = parts.flatMap(({ from, differs }, i) => {
    if (differs !== way || parts[i - 1]?.differs === way) return [];
    const until = parts.slice(i).find((part) => part.differs !== way)?.from ?? 1;
    return [`${Math.round(100 * from)}–${Math.round(100 * until)}%`];
  });
  return listOf(stretches);
}

/** Names the method behind a model's axes. The default builds on a published one, and must not be cited as that. */
export function methodTitle({ method, alignment }: Evaluation["options"]): string {
  return alignment === "brief" ? `${method} (seqlens's variant)` : String(method);
}
