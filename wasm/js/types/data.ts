import type { Note, OptionValue } from "./common.js";

/** A path or folder (Node), a `File`, or a name with its bytes. */
export type Source = string | URL | File | { name: string; bytes: Uint8Array | ArrayBuffer };

/** How to read files. `describe()` lists them all. */
export type ReadOptions = Record<string, unknown>;

/** How files became a dataset. */
export interface Reading {
  format: string;
  layout: string;
  columns?: { name: string; role: string; reason?: string }[];
  options?: Record<string, OptionValue>;
}

/** What `inspect` found. */
export interface Summary {
  sequences: number;
  frames: number;
  channels: string[];
  classes: Record<string, number>;
  notes?: Note[];
}

export type ExportFormat = "csv" | "npz" | "ts" | "json";
