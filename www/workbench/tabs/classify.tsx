import { max } from "d3";
import { useContext, useMemo } from "preact/hooks";
import { looksIn } from "../../figures/scene/colouring.js";
import { brief, count, percent } from "../../figures/text.js";
import { Button, Card } from "../../ui/controls.js";
import { download } from "../../ui/download.js";
import { ThemeContext } from "../../ui/hooks.js";
import { Icon, Marker } from "../../ui/icons.js";
import { Notes } from "../../ui/messages.js";
import { Display } from "../../viewer/display.js";
import { Viewer } from "../../viewer/viewer.js";
import { type Answer, predictionsFile } from "../exports.js";
import { SequenceList } from "../list.js";
import { Openers } from "../picker.js";
import type { Classified, Session } from "../session.js";
import { Failure } from "../status.js";

export function Classify({ session }: { session: Session }) {
  const { classifier, classifying, openingModel } = session;
  const result = classifying.result.value;
  const which = openingModel.result.value?.name ?? "the fitted model";
  return (
    <div class="page cards">
      <div class={result ? "dropzone slim wide" : "dropzone wide"}>
        <Icon name="upload" />
        <b>{classifier ? "Drop new recordings to classify them" : "Drop a saved model, or fit one under Data"}</b>
        {classifier && (
          <span class="muted">
            Using {which}: {count(classifier.classes.length, "class", "classes")} from{" "}
            {count(classifier.channels.length, "channel")}
          </span>
        )}
        <div class="row">
          <Openers session={session} />
        </div>
      </div>
      <Failure job={classifying} />
      {result && <Answers result={result} />}
    </div>
  );
}

function Answers({ result }: { result: Classified }) {
  const { name, data, prediction, view, offset } = result;
  const look = looksIn(useContext(ThemeContext), view);
  const [display, predicted] = useMemo(() => {
    const fresh = new Display();
    fresh.trials.value = view.heldOut > 0 ? "heldOut" : "all";
    return [fresh, new Map(prediction.labels.map((label, i) => [offset + i, label]))] as const;
  }, [view, prediction, offset]);
  const right = prediction.labels.flatMap((label, i) => (data.labels?.[i] ? [label === data.labels[i]] : []));
  const rows = prediction.labels.map(
    (predicted, i): Answer => ({
      id: prediction.ids[i] ?? "",
      label: data.labels?.[i] ?? "",
      predicted,
      scores: prediction.scores[i] ?? [],
      probability: max(prediction.probabilities?.[i] ?? []),
      unfamiliar: prediction.unfamiliar?.[i],
    }),
  );
  const save = (
    <Button icon="download" onClick={() => download("classified.csv", predictionsFile(prediction.classes, rows))}>
      Save as CSV
    </Button>
  );
  return (
    <>
      <Notes notes={[...data.notes, ...prediction.notes]} />
      <div class="classified wide">
        <Card title={count(data.length, "prediction")} actions={save} class="grow">
          <p class="caption">
            {right.length > 0 &&
              `${percent(right.filter(Boolean).length / right.length)} agree with their own labels. `}
            {prediction.probabilities
              ? "Each comes with its probability."
              : "The number is the lead over the next best class."}
          </p>
          <SequenceList
            label="Predictions"
            indexes={[...predicted.keys()]}
            display={display}
            row={(index) => {
              const { id, label, predicted, scores, probability, unfamiliar } = rows[index - offset] as Answer;
              return (
                <>
                  <span class="name">{id}</span>
                  {label && label !== predicted && <s class="name wrong">{label}</s>}
                  {unfamiliar && <span class="name wrong">fits no class</span>}
                  <Marker look={look(predicted)} />
                  <b class="name">{predicted}</b>
                  <span class="lead muted">
                    {probability === undefined ? brief(max(scores) ?? 0) : percent(probability)}
                  </span>
                </>
              );
            }}
          />
        </Card>
        <section class="card centre" aria-label="Trajectories">
          <Viewer
            view={view}
            display={display}
            about={`New data: ${name}.`}
            clocks={["share", "real"]}
            predicted={predicted}
          />
        </section>
      </div>
    </>
  );
}
