#!/usr/bin/env node
import { constants } from "node:os";
import description from "packed:description";
import manifest from "../package.json" with { type: "json" };
import { messageOf } from "../wasm/js/error.js";
import { type Note, type OptionSpec, SeqlensError } from "../wasm/js/node.js";
import { badCall, flagOf, inputFlags, parse, valuesOf } from "./arguments.js";
import type { Command, Invocation } from "./command.js";
import { compareCommand } from "./commands/compare.js";
import { cutCommand } from "./commands/cut.js";
import { differencesCommand } from "./commands/differences.js";
import { evaluateCommand } from "./commands/evaluate.js";
import { exampleCommand } from "./commands/example.js";
import { explainCommand } from "./commands/explain.js";
import { fitCommand } from "./commands/fit.js";
import { inspectCommand } from "./commands/inspect.js";
import { plotCommand } from "./commands/plot.js";
import { predictCommand } from "./commands/predict.js";
import { scanCommand } from "./commands/scan.js";
import { transformCommand } from "./commands/transform.js";
import { commandHelp, overview } from "./help.js";
import { loadRecipe, recipeFlag } from "./inputs.js";
import { checkOutput } from "./output.js";
import { areSmall, doWithoutWorkers, validateLazily } from "./startup.js";
import { clearBar, printable, progressBar } from "./terminal.js";

const commands: Record<string, Command> = {
  inspect: inspectCommand,
  fit: fitCommand,
  transform: transformCommand,
  predict: predictCommand,
  scan: scanCommand,
  cut: cutCommand,
  evaluate: evaluateCommand,
  compare: compareCommand,
  explain: explainCommand,
  differences: differencesCommand,
  plot: plotCommand,
  example: exampleCommand,
};

const titles: Record<string, string> = {
  load: "Reading",
  fit: "Fitting",
  scan: "Finding events",
  cut: "Cutting",
  view: "Viewing",
};

const commonFlags: OptionSpec[] = [
  { name: "json", kind: "boolean", help: "Print the result as JSON." },
  { name: "help", kind: "boolean", help: "Show this help." },
];

const optionNames = new Set(["output", "force", "test"]);

/** Messages name options in backticks, as the library spells them. */
function withFlags(message: string): string {
  return message.replace(/`(\w+)`/g, (quoted, name) => (optionNames.has(name) ? flagOf(name) : quoted));
}

function say(kind: string, message: string): void {
  clearBar();
  console.error(printable(`${kind}: ${withFlags(message)}`));
}

const told = new Set<string>();

function tell(notes: readonly Note[]): void {
  for (const { warning, message } of notes) {
    if (!told.has(message)) say(warning ? "warning" : "note", message);
    told.add(message);
  }
}

/**
 * With a handler, a signal waits until a file that is being written is in place. Dying of it afterwards, unlike an exit,
 * stops a shell's loop too, and does not wait for a read from a pipe.
 */
function handleSignals(): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.once(signal, () => {
      clearBar();
      process.kill(process.pid, signal);
      process.exit(128 + constants.signals[signal]); // A container's first process cannot kill itself.
    });
  }
}

async function main([name = "", ...args]: string[]): Promise<string | undefined> {
  if (name === "--version") return manifest.version;
  if (["--help", "-h", "help"].includes(name)) return args[0] ? main([args[0], "--help"]) : overview(commands);
  const command = Object.hasOwn(commands, name) ? commands[name] : undefined;
  if (!command) throw badCall(`${name ? `there is no command "${name}"` : "name a command"}\n\n${overview(commands)}`);

  for (const spec of Object.values(description.options).flat()) optionNames.add(spec.name);
  const seen = new Set<string>();
  const groups = [
    {
      title: "Options",
      specs: [...(command.flags ?? []), ...(command.takes.length > 0 ? [recipeFlag] : []), ...commonFlags],
    },
    ...command.takes.map((list) => ({ title: titles[list] ?? "Testing", specs: description.options[list] })),
  ].map(({ title, specs }) => ({ title, specs: specs.filter((spec) => !seen.has(spec.name) && seen.add(spec.name)) }));
  const specs = groups.flatMap((group) => group.specs);
  const { operands, given } = parse(args, specs);
  if (given.has("help")) return withFlags(commandHelp(name, command, groups, description));
  const [fewest, most] = command.operands;
  if (operands.length < fewest || operands.length > most) throw badCall(`usage: seqlens ${name} ${command.usage}`);

  const recipe = await loadRecipe(given.get("recipe")?.at(-1)?.toString());
  const call: Invocation = {
    operands,
    recipe,
    json: given.get("json")?.at(-1) === true,
    options: (...lists) =>
      Object.assign(
        {},
        ...lists.toReversed().map((list) => recipe[list]),
        valuesOf(
          given,
          lists.toReversed().flatMap((list) => description.options[list]),
        ),
      ),
    flag: (flag) => call.flagList(flag).at(-1),
    flagList: (flag) => (given.get(flag) ?? []).map(String),
    working: (label) => ({ onProgress: progressBar(label) }),
    tell,
  };
  const output = call.flag("output");
  const tables = [recipe.load?.labelFile ?? [], recipe.load?.events ?? []].flat().map(String);
  const inputs = [...operands, ...tables, ...inputFlags.flatMap(call.flagList)];
  if (output !== undefined) checkOutput(output, inputs);
  if (command.onlyReads && areSmall(inputs)) await doWithoutWorkers();
  else handleSignals();
  validateLazily();
  const result = await command.run(call);
  return call.json && result ? JSON.stringify(result.json, null, 2) : result?.text;
}

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") say("error", `cannot write the result: ${error.message}`);
  process.exit(error.code === "EPIPE" ? 0 : 1);
});

try {
  const text = await main(process.argv.slice(2));
  if (text !== undefined) process.stdout.write(`${printable(text)}\n`);
} catch (error) {
  say("error", messageOf(error));
  process.exitCode = error instanceof SeqlensError && error.code === "bad-option" ? 2 : 1;
}
