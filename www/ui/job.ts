import { batch, signal } from "@preact/signals";
import type { Control } from "../../wasm/js/api.js";

/** Work that can be watched and cancelled. A new run replaces the last, and a failed one keeps the last result. */
export class Job<Result = unknown> {
  readonly result = signal<Result | undefined>(undefined);
  readonly error = signal<Error | undefined>(undefined);
  /** From 0 to 1 while it runs. */
  readonly progress = signal<number | undefined>(undefined);
  #controller = new AbortController();

  /** `adopt` runs together with the change of result, so nothing is drawn in between. */
  async run<Made extends Result>(
    work: (control: Control) => Promise<Made>,
    adopt?: (result: Made) => void,
  ): Promise<Made | undefined> {
    this.#controller.abort();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    const settle = (change: () => void) => signal.aborted || batch(change);
    this.error.value = undefined;
    this.progress.value = 0;
    try {
      const result = await work({
        signal,
        onProgress: ({ fraction }) => settle(() => (this.progress.value = fraction)),
      });
      settle(() => {
        this.result.value = result;
        adopt?.(result);
      });
      return signal.aborted ? undefined : result;
    } catch (error) {
      settle(() => (this.error.value = error as Error));
      return undefined;
    } finally {
      settle(() => (this.progress.value = undefined));
    }
  }

  cancel(): void {
    this.#controller.abort();
    this.progress.value = undefined;
  }

  clear(): void {
    this.cancel();
    this.result.value = undefined;
    this.error.value = undefined;
  }
}

/** The control for one step of a job, whose progress fills a part of the whole. */
export function during({ signal, onProgress }: Control, from: number, to: number): Control {
  return { signal, onProgress: ({ fraction }) => onProgress?.({ fraction: from + fraction * (to - from) }) };
}

/** About as long as the browser needs to draw a new picture. Work that can wait leaves it the machine for that time. */
export const paintMs = 100;

export function pause(ms = 0): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
