import { max } from "d3";
import type { ComponentChildren } from "preact";
import { useContext, useState } from "preact/hooks";
import { capitalize, count, naturally, whole } from "../../figures/text.js";
import { classLooks } from "../../figures/theme.js";
import { Button, Card, Facts, Scroller } from "../../ui/controls.js";
import { ThemeContext } from "../../ui/hooks.js";
import { Marker } from "../../ui/icons.js";
import { Notes } from "../../ui/messages.js";
import { BodyPreview } from "../body-preview.js";
import { Fit } from "../fit.js";
import { Names } from "../names.js";
import { Openers, Picker } from "../picker.js";
import { ReadingControls } from "../reading.js";
import type { Loaded } from "../state/reader.js";
import type { Session } from "../state/session.js";
import { inPathOrder, nameOf } from "../state/source.js";
import { Traces } from "../traces.js";
import { TimelineNotice } from "./timeline.js";

export function Data({ session, loaded }: { session: Session; loaded: Loaded }) {
  const { summary, test } = loaded;
  const [classes, groups] = [inNaturalOrder(summary.classes), inNaturalOrder(summary.groups)];
  const look = classLooks(
    useContext(ThemeContext),
    classes.map(([label]) => label),
  );
  const [wanted, setWanted] = useState(0);
  const last = loaded.data.length - 1;
  const slider = { last, index: Math.min(wanted, last), onChange: setWanted };
  return (
    <div class="page with-aside">
      <div class="cards" aria-busy={session.reading.outdated && !session.reading.error}>
        <Overview session={session} loaded={loaded} />
        <TimelineNotice session={session} loaded={loaded} />
        <Notes notes={[...loaded.data.notes, ...summary.notes, ...(test?.notes ?? [])]} />
        <Card title="Classes">
          <Counts label="Classes" counts={classes} marker={(label) => <Marker look={look(label)} />} />
          {summary.unlabelled > 0 && (
            <p class="muted">
              {count(summary.unlabelled, "sequence")} without a label. {classes.length === 0 && adviceOnLabels(loaded)}
            </p>
          )}
          {summary.unlabelled > 0 && (
            <div class="row">
              <Picker onPick={([table]) => table && session.addTable("labelFile", table)}>Add a label file</Picker>
              {loaded.data.events.length === 0 && (
                <Picker onPick={([table]) => table && session.addTable("events", table)}>Add a file of events</Picker>
              )}
            </div>
          )}
        </Card>
        <Card title="Groups">
          <Counts label="Groups" counts={groups} />
          {groups.length === 0 && (
            <p class="muted">
              Nothing says who was recorded, so accuracy will hold only for known people. Give a column the role
              “group”, or set a pattern for file names under “How to read the files”.
            </p>
          )}
        </Card>
        <BodyPreview
          loaded={loaded}
          index={slider.index}
          classes={classes.map(([label]) => label)}
          display={session.exploration.display}
          actions={<SequenceSlider label="Whose body" {...slider} />}
        />
        <ReadingControls
          reader={session.reading}
          specs={session.specs("load")}
          open={classes.length === 0 && loaded.data.events.length === 0}
        >
          <Names summary={summary} options={session.reading.options} />
        </ReadingControls>
        <Card title="Raw traces" actions={<SequenceSlider label="Sequence" {...slider} />} class="wide">
          <Traces loaded={loaded} index={slider.index} />
        </Card>
      </div>
      <Fit session={session} primary={classes.length > 0 || loaded.data.events.length === 0} />
    </div>
  );
}

function adviceOnLabels({ data }: Loaded): string {
  return data.events.length > 0
    ? "The events have labels, and the timeline works with those."
    : `Give a column the role “label”, set a pattern below for names such as “${data.ids[0]}”, or add a table.`;
}

function inNaturalOrder(counts: Record<string, number>): [string, number][] {
  return Object.entries(counts).sort(([a], [b]) => naturally(a, b));
}

function Overview({ session, loaded }: { session: Session; loaded: Loaded }) {
  const { summary, files, name, test } = loaded;
  const { min, max } = summary.lengths;
  const sizes = [
    [summary.sequences, "sequence", "sequences"],
    [Object.keys(summary.classes).length, "class", "classes"],
    [Object.keys(summary.groups).length, "group", "groups"],
    [summary.channels.length, "channel", "channels"],
    [loaded.data.events.length, "event", "events"],
  ] as const;
  const facts = [
    ...sizes.filter(([n]) => n > 0).map(([n, one, many]) => [whole(n), n === 1 ? one : many]),
    [min === max ? whole(min) : `${whole(min)}–${whole(max)}`, max === 1 ? "frame each" : "frames each"],
    ...(test ? [[whole(test.length), `to test on, in ${nameOf(files.test)}`]] : []),
    ...(summary.split && !test ? [[whole(summary.split.test), "of them to test on"]] : []),
  ];
  const setTest = (chosen: File[]) =>
    (session.reading.files.value = { ...files, test: inPathOrder(chosen), testLabels: undefined });
  const setTestLabels = ([testLabels]: File[]) => (session.reading.files.value = { ...files, testLabels });
  const actions = (
    <span class="row">
      <Openers session={session} primary={false} />
      {test ? (
        <>
          <Picker onPick={setTestLabels}>Add its label file</Picker>
          <Button onClick={() => setTest([])}>Remove the test set</Button>
        </>
      ) : (
        <>
          <Picker onPick={setTest}>Add a test set</Picker>
          <Picker folder onPick={setTest}>
            Add a test folder
          </Picker>
        </>
      )}
    </span>
  );
  return (
    <Card title={files.data.length > 0 ? name : capitalize(name)} actions={actions} class="wide">
      <Facts facts={facts} />
      {summary.layout && (
        <p class="caption">
          Read as {summary.format}: {summary.layout}.
        </p>
      )}
    </Card>
  );
}

const mostListed = 120;

function Counts({
  label,
  counts,
  marker,
}: {
  label: string;
  counts: [string, number][];
  marker?(name: string): ComponentChildren;
}) {
  const most = max(counts, ([, n]) => n) ?? 1;
  const longest = max(counts, ([name]) => name.length) ?? 0;
  if (counts.length === 0) return null;
  return (
    <Scroller label={`Sequences by ${label.toLowerCase()}`}>
      <ul class="counts" style={{ columnWidth: `${Math.max(220, 110 + 8 * longest)}px` }}>
        {counts.slice(0, mostListed).map(([name, n]) => (
          <li key={name}>
            <span class="wrapped">
              {marker?.(name)} {name}
            </span>
            <span>
              <i style={{ width: `${(100 * n) / most}%` }} />
            </span>
            {whole(n)}
          </li>
        ))}
      </ul>
      {counts.length > mostListed && <p class="muted">and {whole(counts.length - mostListed)} more</p>}
    </Scroller>
  );
}

/** Chooses the sequence that the body and the traces show. */
function SequenceSlider({
  label,
  last,
  index,
  onChange,
}: {
  label: string;
  last: number;
  index: number;
  onChange(index: number): void;
}) {
  if (last === 0) return null;
  return (
    <input
      type="range"
      aria-label={label}
      min={0}
      max={last}
      value={index}
      onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
    />
  );
}
