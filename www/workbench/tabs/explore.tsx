import { range } from "d3";
import type { Evaluation } from "../../../wasm/js/api.js";
import { Button, Card, Check, Select } from "../../ui/controls.js";
import { Notes } from "../../ui/messages.js";
import { ClassList } from "../../viewer/classes.js";
import { Viewer } from "../../viewer/viewer.js";
import type { Exploration } from "../exploration.js";
import { Sequences } from "../sequences.js";
import { aboutOf, type Fitted, type Session } from "../session.js";
import { Failure } from "../status.js";
import { Traces } from "../traces.js";

export function Explore({ session, fitted }: { session: Session; fitted: Fitted }) {
  const { exploration, model } = fitted;
  const { display, views, classes } = exploration;
  const { main, pca } = views.result.value ?? {};
  const predicted = session.predicted.value;
  if (!main) return <Failure job={views} />;
  return (
    <div class="explore">
      <div class="side">
        <Card
          title="Classes"
          class="grow"
          actions={
            classes.value.length > 0 && (
              <Button kind="quiet" onClick={() => (classes.value = [])}>
                Show all
              </Button>
            )
          }
        >
          <p class="caption">Tick a few, and the view turns to tell them apart.</p>
          <ClassList view={main} chosen={classes} display={display} />
          <Confused report={session.evaluating.result.value?.report} onChoose={(pair) => (classes.value = pair)} />
        </Card>
        <Card title="View">
          <Settings exploration={exploration} />
        </Card>
      </div>
      <section class="card centre" aria-label="Trajectories" aria-busy={views.progress.value !== undefined}>
        <Failure job={views} />
        <Notes notes={[...model.notes, ...main.notes]} />
        <Viewer
          view={main}
          display={display}
          about={aboutOf(fitted)}
          clocks={["share", "aligned", "real"]}
          predicted={predicted}
          beside={pca && { view: pca, titles: [`${model.options.method}`, "PCA, which ignores the labels"] }}
        />
      </section>
      <div class="side">
        <Sequences exploration={exploration} view={main} predicted={predicted} />
        <Channels exploration={exploration} />
      </div>
    </div>
  );
}

/** Where to look first, when there are many classes. */
function Confused({ report, onChoose }: { report: Evaluation | undefined; onChoose(pair: string[]): void }) {
  const { classes = [], confusion = [] } = report ?? {};
  const pairs = confusion
    .flatMap((row, i) =>
      row.slice(0, i).map((n, j) => ({ pair: [classes[j], classes[i]] as string[], n: n + (confusion[j]?.[i] ?? 0) })),
    )
    .filter(({ n }) => n > 0)
    .sort((a, b) => b.n - a.n);
  if (pairs.length === 0 || classes.length < 3) return null;
  return (
    <div class="confused">
      <p class="caption">Most often confused</p>
      {pairs.slice(0, 3).map(({ pair, n }) => (
        <Button key={pair.join()} onClick={() => onChoose(pair)}>
          <span class="name">{pair.join(" and ")}</span> <span class="muted">{n}×</span>
        </Button>
      ))}
    </div>
  );
}

/** Beyond this, a list of axes is too long to choose from, and the axes carry little. */
const mostAxes = 100;

function Settings({ exploration }: { exploration: Exploration }) {
  const { along, holdingOut, besidePca, fits } = exploration;
  const dims = Math.min(fits.model.dims, fits.refit?.model.dims ?? mostAxes, mostAxes);
  const first = range(1, Math.min(dims, 3) + 1);
  return (
    <div class="settings">
      {dims > 1 && (
        <Select
          label="Axes"
          value={along.value.length > 0}
          choices={[
            [false, "automatic"],
            [true, "my choice"],
          ]}
          onChange={(own) => (along.value = own ? first : [])}
        />
      )}
      <div class="row tight">
        {along.value.map((number, i) => (
          <Select
            key={"XYZ"[i]}
            label={"XYZ"[i] as string}
            value={number}
            choices={range(1, dims + 1).map((axis) => [axis, String(axis)] as const)}
            onChange={(axis) => (along.value = along.value.with(i, axis))}
          />
        ))}
      </div>
      <Check checked={besidePca.value} onChange={(checked) => (besidePca.value = checked)}>
        PCA side by side
      </Check>
      {fits.refit && (
        <>
          <Check checked={holdingOut.value} onChange={(checked) => (holdingOut.value = checked)}>
            Hold some trials out
          </Check>
          <small>This picture is then fitted without them. The model that you keep uses all.</small>
        </>
      )}
    </div>
  );
}

function Channels({ exploration: { display, loaded } }: { exploration: Exploration }) {
  const [selected] = display.selected.value;
  const index = display.hovered.value ?? selected;
  return (
    <Card title="Raw channels" class="grow">
      {index === undefined ? (
        <p class="caption">Point at a trajectory or choose a sequence to see what was recorded.</p>
      ) : (
        <Traces loaded={loaded} index={index} />
      )}
    </Card>
  );
}
