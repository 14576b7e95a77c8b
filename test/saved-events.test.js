// Which of some dropped files the page opens as their table of events.

import assert from "node:assert/strict";
import { File } from "node:buffer";
import { test } from "node:test";
import { importSources } from "./sources.js";

const { savedEventsAmong } = await importSources("timeline/state/saved.ts");

const logs = Array.from({ length: 80 }, (_, i) => new File([`time,x\n${"0,1\n".repeat(50)}`], `p${i}.csv`));
const table = (name, rows) => new File([`file,start,end,label\n${"p1,1,2,wave\n".repeat(rows)}`], name);

test("a table of events is known by its header, under any name if it is small", async () => {
  for (const events of [table("notes.csv", 3), table("events (2).csv", 500)]) {
    assert.equal(await savedEventsAmong([...logs, events]), events);
  }
  assert.equal(await savedEventsAmong(logs), undefined);
  assert.equal(await savedEventsAmong([table("notes.csv", 3)]), undefined);
});
