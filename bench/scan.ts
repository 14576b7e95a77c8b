// Finding events in long recordings: ./build.sh bench scan [PART...]

import { init } from "seqlens";
import { accuracy, counts, damage, falseAlarms, sensitivity, stranger, unknown } from "./events/accuracy.js";
import { live } from "./events/live.js";
import { peakForDay, push, rocket, scale, speed } from "./events/speed.js";
import { runParts } from "./harness.js";

const parts = {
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
if (process.argv[2] === "--day") console.log(await peakForDay());
else await runParts(parts);
