import type { Control, Description, Note, OptionSpec, OptionValue, Recipe } from "../wasm/js/api.js";

/** A titled part of a command's help, and one object of options for the library. */
export interface OptionGroup {
  title: string;
  specs: OptionSpec[];
}

/** What to print on stdout. A command that has already written there returns none. */
export interface Result {
  json: unknown;
  /** The readable form. Control characters in users' text are escaped on the way out. */
  text: string;
}

export interface Command {
  summary: string;
  /** What follows the command's name. */
  usage: string;
  /** The fewest and the most paths that it takes. */
  operands: [number, number];
  /** Which of the core's lists of options it takes. */
  takes: (keyof Description["options"])[];
  /** Its own options. */
  flags?: OptionSpec[];
  /** Whether it writes no file and fits nothing, and so needs no worker if its files are small. */
  onlyReads?: true;
  run(call: Invocation): Promise<Result | undefined>;
}

export interface Invocation {
  operands: string[];
  /** The file that `--recipe` names, or an empty recipe. */
  recipe: Recipe;
  /** The options from these lists that the flags or the recipe give; flags win. The core checks their values. */
  options(...lists: (keyof Description["options"])[]): Record<string, OptionValue>;
  /** One of the command's own options. */
  flag(name: string): string | undefined;
  /** Every value of one of its own options that may be repeated. */
  flagList(name: string): string[];
  json: boolean;
  /** Returns options to pass to a library call, so that it shows a progress bar with this label. */
  working(label: string): Control;
  /** Prints notes and warnings on stderr. */
  tell(notes: readonly Note[]): void;
}

export function outputFlags(help: string): OptionSpec[] {
  return [
    { name: "output", kind: "text", help },
    {
      name: "force",
      kind: "boolean",
      help: "Replace the output even if it is a file of another kind, or your own data.",
    },
  ];
}
