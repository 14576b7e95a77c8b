import type { FitRequest } from "../../../wasm/js/api.js";
import { type Examples, ignored } from "./gestures.js";

/** Seconds that a gesture in a stream of frames may be reported after its end. */
const delay = 0.5;
/** It is below the usual, since a missed gesture is simply made again, and a false one makes the page act. */
const sensitivity = 0.2;

/** How a model is fitted to examples. */
export function fitOptionsFor({ labels, times }: Pick<Examples, "labels" | "times">): FitRequest {
  return { scan: true, sensitivity, idle: labels?.includes(ignored) ? [ignored] : [], ...(times && { delay }) };
}
