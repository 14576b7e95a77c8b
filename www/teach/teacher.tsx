import type { ComponentChildren } from "preact";
import { load } from "../../wasm/js/api.js";
import { Button, Segments } from "../ui/controls.js";
import { download } from "../ui/download.js";
import { Icon } from "../ui/icons.js";
import { Alert } from "../ui/messages.js";
import { Picker } from "../workbench/picker.js";
import { Cards } from "./cards.js";
import { Pad } from "./pad.js";
import { Scope } from "./scope.js";
import { Drawing } from "./state/drawing.js";
import type { Streaming } from "./state/streaming.js";
import { Templates } from "./templates.js";

/** Teaches gestures and recognises them. The children join its toolbar. */
export function Teacher({ teaching, children }: { teaching: Drawing | Streaming; children?: ComponentChildren }) {
  const { gestures, mode, fitting, opening } = teaching;
  const model = fitting.current?.model;
  const hasExamples = gestures.all.value.some(({ examples }) => examples.length > 0);
  const save = (name: string, content: unknown) => download(name, `${JSON.stringify(content)}\n`);
  const addGesture = () => {
    gestures.add();
    mode.value = "teach";
  };
  return (
    <div class="teacher">
      <div class="toolbar">
        <Segments<"teach" | "perform">
          label="Mode"
          value={mode.value}
          choices={[
            ["teach", "Teach"],
            ["perform", "Perform"],
          ]}
          onChange={(chosen) => (mode.value = chosen)}
        />
        {children}
        <span class="caption">
          <Icon name="lock" /> Nothing leaves this device
        </span>
      </div>
      {opening.error.value && (
        <Alert message={opening.error.value.message} onDismiss={() => (opening.error.value = undefined)} />
      )}
      {fitting.error && <Alert message={fitting.error.message} />}
      {mode.value === "perform" && model?.notes.some(({ code }) => code === "no-signal") && (
        <Alert message="The examples of each gesture are too unlike each other to learn from. Give some more." />
      )}
      <div class="panes">
        {teaching instanceof Drawing ? <Pad drawing={teaching} /> : <Scope streaming={teaching} />}
        <Templates teaching={teaching} />
      </div>
      <Cards teaching={teaching} />
      <div class="toolbar">
        <Button icon="plus" onClick={addGesture}>
          New gesture
        </Button>
        <span class="row tight">
          <Picker kind="quiet" onPick={([file]) => teaching.open((control) => load([file as File], control))}>
            Open examples
          </Picker>
          <Button
            kind="quiet"
            icon="download"
            name="Save the examples"
            disabled={!hasExamples}
            onClick={() => save("gestures.json", gestures.toArrays())}
          >
            Examples
          </Button>
          <Button
            kind="quiet"
            icon="download"
            name="Save the model"
            disabled={!model}
            onClick={() => save("model.json", model)}
          >
            Model
          </Button>
        </span>
      </div>
      <p class="unseen" role="status">
        {teaching.recognised.value?.label}
      </p>
    </div>
  );
}
