import { useState } from "preact/hooks";
import { SeqlensError } from "../../../wasm/js/api.js";
import { aboutOf } from "../../figures/figure.js";
import { count } from "../../figures/text.js";
import { Accuracy } from "../../timeline/accuracy.js";
import { Editor } from "../../timeline/editor.js";
import { findName } from "../../timeline/finding.js";
import { useUpToDate } from "../../timeline/hooks.js";
import type { Marking } from "../../timeline/state/marking.js";
import { eventsFileName } from "../../timeline/state/saved.js";
import type { Timeline } from "../../timeline/state/timeline.js";
import { Button, Card, Check, Select, toggled } from "../../ui/controls.js";
import { same } from "../../ui/derived.js";
import { download } from "../../ui/download.js";
import { Icon } from "../../ui/icons.js";
import { Alert, Waiting } from "../../ui/messages.js";
import type { Loaded } from "../state/reader.js";
import type { Session } from "../state/session.js";
import type { Cut } from "../state/source.js";
import { ResultCards } from "../status.js";

/** The timeline of the study's recordings or, under Classify, of new ones. */
export function TimelineTab({ session, marking }: { session: Session; marking: Marking }) {
  const timeline = marking.current;
  useUpToDate(marking);
  if (marking.error) return <Kinds marking={marking} error={marking.error} />;
  if (!timeline) return <Waiting label="Opening the recordings" />;
  const { origin, evaluating } = timeline;
  const isStudy = !origin.model;
  const study = session.reading.latest;
  return (
    <Editor key={timeline} timeline={timeline}>
      <div class="outcomes wide">
        <Saving session={session} timeline={timeline} />
        {isStudy && <Cutting session={session} timeline={timeline} />}
        {isStudy && <ModelCard session={session} timeline={timeline} />}
      </div>
      <ResultCards result={evaluating} name="this accuracy">
        {study && evaluating.latest && <Accuracy {...evaluating.latest} about={aboutOf(study.name)} />}
      </ResultCards>
    </Editor>
  );
}

/** Recordings with so many frames probably hold more than one movement. */
const longFrames = 1500;

/** Leads from Data to the timeline if the recordings are long, and back from trials that were cut there. */
export function TimelineNotice({ session, loaded }: { session: Session; loaded: Loaded }) {
  const { files, recordings, summary } = loaded;
  const marked = recordings.events.length;
  if (!files.cut && marked === 0 && summary.lengths.max < longFrames) return null;
  const isOnlyWayOn = marked > 0 && summary.unlabelled === summary.sequences;
  return (
    <div class="notice wide">
      <Icon name="note" />
      {files.cut ? (
        <>
          <p>These trials were cut from {count(recordings.length, "recording")} on the timeline.</p>
          <Button onClick={() => session.cut(undefined)}>Use the whole recordings</Button>
        </>
      ) : (
        <>
          <p>
            {marked > 0
              ? `The files mark ${count(marked, "event")}. Learn to find more like them, or cut them into trials.`
              : "Does a recording hold many movements, such as strides or gestures? Find them, and cut them into trials."}
          </p>
          <Button {...(isOnlyWayOn && { kind: "primary" })} onClick={() => (session.tab.value = "Timeline")}>
            Open the timeline
          </Button>
        </>
      )}
    </div>
  );
}

/** Where a file's own events overlap, the user chooses which kinds to work with. */
function Kinds({ marking, error }: { marking: Marking; error: Error }) {
  const [ticked, setTicked] = useState<string[]>([]);
  const kinds = (error instanceof SeqlensError && error.option === "kinds" && error.candidates) || [];
  return (
    <Alert message={error.message}>
      {kinds.length > 0 && (
        <div class="answers">
          {kinds.map((kind) => (
            <Check key={kind} checked={ticked.includes(kind)} onChange={() => setTicked(toggled(ticked, kind))}>
              {kind}
            </Check>
          ))}
          <Button disabled={ticked.length === 0} onClick={() => (marking.kinds.value = ticked)}>
            Show these
          </Button>
        </div>
      )}
    </Alert>
  );
}

interface Props {
  session: Session;
  timeline: Timeline;
}

function Saving({ session, timeline }: Props) {
  const { marks, withProposals, kept } = timeline;
  const proposed = marks.proposed.value.length;
  const save = () =>
    session.saving.run(async () => {
      const marked = marks.marked.value;
      download(eventsFileName, await timeline.csv());
      marks.noteSaved(marked);
    });
  const action = (
    <Button icon="download" disabled={kept.length === 0} onClick={save}>
      Save as CSV
    </Button>
  );
  return (
    <Card title="Save the events" actions={action}>
      <p class="muted">
        A table of {kept.length > 0 ? count(kept.length, "event") : "the events"}, each with its file, start, end and
        label. Drop it with the recordings to go on later. {marks.unsaved && <b>Your marks are not saved yet.</b>}
      </p>
      {proposed > 0 && (
        <Check checked={withProposals.value} onChange={(checked) => (withProposals.value = checked)}>
          Include {count(proposed, "proposal")}, here and in the trials
        </Check>
      )}
    </Card>
  );
}

function Cutting({ session, timeline }: Props) {
  const { data, kept } = timeline;
  const [chosen, setChosen] = useState<Cut["labelBy"]>();
  const recordingLabels = [...new Set(data.labels?.filter(Boolean))];
  // With one kind of event, only the recordings' labels leave classes to compare.
  const oneKind = kept.every(({ label }) => label === kept[0]?.label);
  const labelBy = chosen ?? (oneKind && recordingLabels.length > 1 ? "recording" : "event");
  const earlier = session.reading.latest?.files.cut;
  const examples = `${recordingLabels.slice(0, 2).join(", ")}${recordingLabels.length > 2 ? ", …" : ""}`;
  const action = (
    <Button
      kind={timeline.scanning.current && !earlier ? "primary" : undefined}
      disabled={kept.length === 0}
      onClick={() => session.cut({ events: kept, labelBy, lengths: data.lengths })}
    >
      Cut into trials
    </Button>
  );
  return (
    <Card title="Go on with them" actions={action}>
      <p class="muted">Each event becomes a sequence of its own, to explore, evaluate and explain in the other tabs.</p>
      {recordingLabels.length > 0 && (
        <Select<Cut["labelBy"]>
          label="Label each by"
          value={labelBy}
          choices={[
            ["event", "its event"],
            ["recording", `its recording (${examples})`],
          ]}
          onChange={setChosen}
        />
      )}
      {earlier && !same(earlier.events, kept) && <p class="wrong">The events have changed since the last cut.</p>}
    </Card>
  );
}

function ModelCard({ session, timeline }: Props) {
  const { fitting, evaluating, complete } = timeline;
  const model = fitting.current;
  const search = () => model && session.classifyWith({ name: "the timeline's model", model });
  const action = (
    <Button icon="download" disabled={!model} onClick={() => download("model.json", `${JSON.stringify(model)}\n`)}>
      Save the model
    </Button>
  );
  return (
    <Card title="Keep the model" actions={action}>
      <p class="muted">
        It finds these events in other recordings, and holds none of yours.{" "}
        {!model && `Press “${findName(timeline)}” first. `}
        {!complete.value && "Its accuracy can be measured once every event is marked."}
      </p>
      <div class="row">
        <Button disabled={!model} onClick={search}>
          Search new recordings
        </Button>
        <Button disabled={!complete.value} onClick={() => evaluating.update()}>
          Measure its accuracy
        </Button>
      </div>
    </Card>
  );
}
