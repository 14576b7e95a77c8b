import type { Box, Point } from "../pen.js";

const cell = 3;

/** Which parts of a frame have a line in them, to the nearest few pixels. */
export class InkMap {
  readonly #frame: Box;
  readonly #columns: number;
  readonly #inked: Uint8Array;

  constructor(frame: Box, paths: Iterable<Point[]>) {
    this.#frame = frame;
    this.#columns = Math.max(0, Math.ceil(frame.width / cell));
    this.#inked = new Uint8Array(this.#columns * Math.max(0, Math.ceil(frame.height / cell)));
    for (const points of paths) {
      for (let i = 0; i < points.length; i++) this.#stroke(points[i] as Point, (points[i + 1] ?? points[i]) as Point);
    }
  }

  #stroke(from: Point, to: Point): void {
    // Destructuring each point would run an iterator for each of some 60,000 steps.
    const { 0: x, 1: y } = from;
    const { 0: toX, 1: toY } = to;
    const { x: left, y: top, width, height } = this.#frame;
    // The line to an outlier may be extremely long, and is then sampled more coarsely.
    const steps = Math.min(Math.ceil(Math.max(Math.abs(toX - x), Math.abs(toY - y)) / cell) || 1, 300);
    for (let step = 0; step < steps; step++) {
      const across = x + ((toX - x) * step) / steps - left;
      const down = y + ((toY - y) * step) / steps - top;
      if (across < 0 || across >= width || down < 0 || down >= height) continue;
      this.#inked[Math.floor(down / cell) * this.#columns + Math.floor(across / cell)] = 1;
    }
  }

  /** Whether a box lies within the frame, and touches no line. */
  isClear({ x, y, width, height }: Box): boolean {
    const [left, top] = [x - this.#frame.x, y - this.#frame.y];
    if (left < 0 || top < 0 || left + width > this.#frame.width || top + height > this.#frame.height) return false;
    for (let row = Math.floor(top / cell); row * cell < top + height; row++) {
      for (let column = Math.floor(left / cell); column * cell < left + width; column++) {
        if (this.#inked[row * this.#columns + column]) return false;
      }
    }
    return true;
  }
}
