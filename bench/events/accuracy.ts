import { cut, type Dataset, type DatasetEvent, evaluate, fit, fromArrays, type Model } from "seqlens";
import { header, mean, percent, row } from "../harness.js";
import { f1, isHit, loadSet, sevenSets, shared, withFrames } from "./sets.js";

const scan = { scan: true } as const;

export async function accuracy(): Promise<void> {
  const titles = [
    "F1",
    "Precision",
    "Recall",
    "Error of a count",
    "Error of a start, s",
    "Of an end",
    "Mean probability",
  ];
  header("Events found in the test part, with no option but scan", "Set", ...titles);
  const scores = [];
  for (const name of [...sevenSets, "back-to-back", "skeletons", "emg-again"]) {
    const [train, test] = await loadSet(name);
    const { events } = await (await fit(train, scan)).scan(test);
    const { countError, startError, endError } = await evaluate(train, { ...scan, test });
    const score = f1(test.events, events);
    const hits = (score * (test.events.length + events.length)) / 2;
    const shares = [score, hits / events.length, hits / test.events.length].map(percent);
    const errors = [countError, startError, endError].map((error) => error.toFixed(2));
    row(name, ...shares, ...errors, percent(mean(events.map((event) => event.probability))));
    scores.push(score);
    if (name === sevenSets.at(-1))
      row("**Mean of the seven**", `**${percent(mean(scores))}**`, ...titles.slice(1).fill(""));
  }
}

function inSequence(events: readonly DatasetEvent[], sequence: number): DatasetEvent[] {
  return events.filter((event) => event.sequence === sequence);
}

export async function counts(): Promise<void> {
  header("Counting strides in the 12 test walks", "Learned from", "Error of a walk's count", "F1");
  const [train, test] = await loadSet("strides");
  const walks = test.ids.map((_, i) => i);
  const report = (how: string, found: DatasetEvent[]) => {
    const errors = walks.map((i) => Math.abs(inSequence(found, i).length - inSequence(test.events, i).length));
    row(how, mean(errors).toFixed(2), percent(f1(test.events, found)));
  };
  const foundWith = async (events: DatasetEvent[]) => (await (await fit(test, { ...scan, events })).scan(test)).events;
  const inEachWalk = async (places: number[]) => {
    const found = [];
    for (const i of walks) found.push(...inSequence(await foundWith(marksOf(i, places)), i));
    return found;
  };
  const marksOf = (walk: number, places: number[]) => {
    const strides = inSequence(test.events, walk);
    return places.map((place) => strides[Math.min(place, strides.length) - 1] as DatasetEvent);
  };
  report("All strides of 12 other people", (await (await fit(train, scan)).scan(test)).events);
  report("Strides 2, 9 and 20 of the same walk", await inEachWalk([2, 9, 20]));
  report("Strides 1 to 3 of the same walk", await inEachWalk([1, 2, 3]));
  report("Strides 2, 9 and 20 of every walk", await foundWith(walks.flatMap((i) => marksOf(i, [2, 9, 20]))));
  report("Strides 2, 9 and 20 of the first walk", await foundWith(marksOf(0, [2, 9, 20])));
}

function within(events: readonly DatasetEvent[], sequence: number, frame: number): boolean {
  return events.some((event) => event.sequence === sequence && event.from <= frame && frame < event.to);
}

export async function falseAlarms(): Promise<void> {
  header(
    "False alarms a minute of idle time",
    "Set",
    "Idle minutes",
    "Trained on the recordings",
    "On their events, cut",
  );
  for (const name of ["kitchen", "kitchen-two", "hands", "hands-clips", "emg"]) {
    const [train, test] = await loadSet(name);
    const frames = test.lengths.reduce((sum, length) => sum + length, 0);
    const minutes =
      test.events.reduce((left, event) => left - (event.to - event.from), frames) / Number(test.rate) / 60;
    const rate = async (model: Model) => {
      const { events } = await model.scan(test);
      const idle = events.filter(
        (event) => !test.events.some((actual) => 2 * shared(actual, event) >= Math.min(length(actual), length(event))),
      );
      return (idle.length / minutes).toFixed(2);
    };
    const whole = name === "hands-clips" ? "" : await rate(await fit(train, scan));
    row(name, minutes.toFixed(1), whole, await rate(await fit(await cut(train), scan)));
  }
}

function length(event: DatasetEvent): number {
  return event.to - event.from;
}

export async function unknown(): Promise<void> {
  header("One gesture cut out of the training recordings, each in turn", "Set", "Its events", "Reported as another");
  for (const name of ["kitchen", "hands"]) {
    const [train, test] = await loadSet(name);
    let reported = 0;
    for (const label of new Set(train.events.map((event) => event.label))) {
      const own = (data: Dataset) => data.events.filter((event) => event.label === label);
      const removed = own(train);
      const { events } = await (await fit(await withFrames(train, (i, t) => !within(removed, i, t)), scan)).scan(test);
      const covered = (actual: DatasetEvent) =>
        events.some((event) => 2 * shared(actual, event) >= Math.min(length(actual), length(event)));
      reported += own(test).filter(covered).length;
    }
    row(name, test.events.length, `${percent(reported / test.events.length)}%`);
  }
}

export async function stranger(): Promise<void> {
  header("A model of one person, on the other's test recording of kitchen", "Learned from", "F1");
  const [train, test] = await loadSet("kitchen");
  for (const person of [0, 1]) {
    const { events } = await (await fit(train, { ...scan, events: inSequence(train.events, person) })).scan(test);
    row(`Person ${person + 1}`, percent(f1(inSequence(test.events, 1 - person), inSequence(events, 1 - person))));
  }
}

export async function sensitivity(): Promise<void> {
  const levels = [0, 0.25, 0.5, 0.75, 1];
  header("Precision and recall at each sensitivity", "Set", ...levels.map(String));
  for (const name of ["hapt", "emg", "hands-clips"]) {
    const [train, test] = await loadSet(name);
    const model = await fit(train, scan);
    const cells = [];
    for (const level of levels) {
      const { events } = await model.scan(test, { sensitivity: level });
      const hits = events.filter((event) => test.events.some((actual) => isHit(actual, event))).length;
      cells.push(`${percent(hits / events.length)}, ${percent(hits / test.events.length)}`);
    }
    row(name, ...cells);
  }
}

export async function damage(): Promise<void> {
  const titles = [
    "As recorded",
    "At half the rate",
    "A fifth of the frames dropped",
    "All lost for 0.25 s in every 5 s",
  ];
  header("F1 on a test part that is changed", "Set", ...titles);
  for (const name of ["kitchen", "hands"]) {
    const [train, test] = await loadSet(name);
    const model = await fit(train, scan);
    const rate = Number(test.rate);
    const { sequences, channels } = test.toArrays();
    const dropped = (_: number, t: number) => (t * 0.618034) % 1 > 0.2;
    const thinned = (await withFrames(test, dropped)).toArrays();
    const times = sequences.map((frames, i) => frames.map((_, t) => t / rate).filter((_, t) => dropped(i, t)));
    const lost = sequences.map((frames) => frames.map((frame, t) => ((t / rate) % 5 > 4.75 ? null : frame)));
    const versions = [
      test,
      await withFrames(test, (_, t) => t % 2 === 0, rate / 2),
      await fromArrays({ sequences: thinned.sequences, events: thinned.events, channels, times }),
      await fromArrays({ sequences: lost, events: test.events, channels, rate }),
    ];
    const scores = [];
    for (const data of versions) scores.push(percent(f1(data.events, (await model.scan(data)).events)));
    row(name, ...scores);
  }
}
