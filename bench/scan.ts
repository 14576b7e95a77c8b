// Finding events in long recordings: ./build.sh bench scan [PART...]

import { init } from "seqlens";
import { accuracy, counts, damage, falseAlarms, sensitivity, stranger, unknown } from "./events/accuracy.js";
import { live } from "./events/live.js";
import { peakForDay, push, rocket, scale, speed } from "./events/speed.js";

const parts: Record<string, () => Promise<void>> = {
  accuracy,
  counts,
  "false-alarms": falseAlarms,
  unknown,
  stranger,
  sensitivity,
  damage,
  live,
  speed,
  scale,
  push,
  rocket,
};

await init({ workers: 1 });
const args = process.argv.slice(2);
if (args[0] === "--day") {
  console.log(await peakForDay());
} else {
  for (const name of args.length > 0 ? args : Object.keys(parts)) {
    const part = parts[name];
    if (!part) throw new Error(`there is no part ${name}; choose from ${Object.keys(parts).join(", ")}`);
    await part();
  }
}
