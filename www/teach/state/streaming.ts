import { batch, signal } from "@preact/signals";
import type { PlainArrays } from "../../../wasm/js/api.js";
import { count } from "../../figures/text.js";
import type { Feed } from "./feed.js";
import { Teaching } from "./teaching.js";

/** An example has at least so many frames, and ends by itself after so many seconds. */
const exampleLimits = { frames: 6, seconds: 30 };
/** How many frames the picture of the signals holds, and how many the trail on the axes. */
const [recentFrames, trailFrames] = [180, 40];
/** After so many seconds without a frame, the tracker is lost, and what was under way has ended. */
const lostAfter = 0.5;

/** Gestures in a stream of frames that never pauses between them, from sensors or from a tracker. */
export class Streaming extends Teaching {
  readonly recent = signal<number[][]>([]);
  /** The example that is being recorded. */
  readonly recording = signal<{ frames: number[][]; times: number[] } | undefined>(undefined);

  #feed: Feed | undefined;
  /** Settles once the feeds from before an interruption have given their last events. */
  #ending: Promise<void> | undefined;
  #time = Number.NEGATIVE_INFINITY;

  /** Takes a frame at a time in seconds. One that is no later than the last is a repeat, and is skipped. */
  push(values: number[], channels: readonly string[], time: number): void {
    const known = this.gestures.channels.value ?? channels;
    const frame = arranged(values, channels, known);
    if (time === this.#time) return;
    // A clock that was set back, as by a video that loops, starts another stream.
    if (time < this.#time) this.#interrupt();
    this.#time = time;
    this.gestures.channels.value = known;
    this.recent.value = [...this.recent.value, frame].slice(-recentFrames);
    this.#record(frame, time);
    this.#listen(frame, time);
  }

  /** Says that there is no frame at this time. A gesture that ended as the tracker was lost is still reported. */
  miss(time: number): void {
    if (time - this.#time > lostAfter) this.#interrupt();
  }

  /** Starts an example of the chosen gesture. */
  record(): void {
    batch(() => {
      this.mode.value = "teach";
      this.opening.error.value = undefined;
      this.recording.value = { frames: [], times: [] };
    });
  }

  /** Ends the example, and keeps it if it is long enough. */
  stop(): void {
    const example = this.recording.value;
    if (!example) return;
    this.recording.value = undefined;
    // The example itself must not be recognised, if it was the last one and performing now begins.
    this.#feed?.stop();
    this.#feed = undefined;
    if (example.frames.length >= exampleLimits.frames) {
      this.teach(example);
    } else {
      const frames = count(example.frames.length, "frame");
      this.opening.error.value = new Error(`that example had ${frames}, and needs at least ${exampleLimits.frames}`);
    }
  }

  /** Resolves once every frame so far has been heard. */
  async drained(): Promise<void> {
    await Promise.all([this.#ending, this.#feed?.drained()]);
  }

  protected override check({ channels, times }: PlainArrays): void {
    const width = this.recent.value[0]?.length ?? channels.length;
    if (!times) throw new Error("these examples have no times, so they were not recorded from a stream of frames");
    if (width !== channels.length) {
      throw new Error(`these examples have ${count(channels.length, "channel")}, and the frames have ${width}`);
    }
  }

  #record(frame: number[], time: number): void {
    const example = this.recording.value;
    if (!example) return;
    this.recording.value = { frames: [...example.frames, frame], times: [...example.times, time] };
    if (time - (example.times[0] ?? time) > exampleLimits.seconds) this.stop();
  }

  #listen(frame: number[], time: number): void {
    const model = this.learnt?.model;
    if (this.#feed?.model !== model) {
      this.#feed?.stop();
      this.#feed =
        model && this.feed(model, trailFrames, (event) => this.mode.value === "perform" && this.recognise(event));
    }
    this.#feed?.push([frame], [time]);
  }

  #interrupt(): void {
    this.#ending = Promise.all([this.#ending, this.#feed?.end()]).then(() => {});
    this.#feed = undefined;
    if (this.recording.value?.frames.length) this.stop();
  }
}

/** A frame's values in the order of the known channels. An object may name the same ones in another order each time. */
function arranged(values: number[], channels: readonly string[], known: readonly string[]): number[] {
  if (known.length !== values.length) {
    throw new Error(`this frame has ${count(values.length, "value")}, and the others have ${known.length}`);
  }
  if (channels.every((name, i) => name === known[i])) return values;
  const byName = new Map(channels.map((name, i) => [name, values[i] as number]));
  return known.every((name) => byName.has(name)) ? known.map((name) => byName.get(name) as number) : values;
}
