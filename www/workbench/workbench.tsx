import { groups } from "d3";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { percent } from "../figures/text.js";
import { Button } from "../ui/controls.js";
import { Icon } from "../ui/icons.js";
import type { Job } from "../ui/job.js";
import { PlotContext } from "../ui/journal.js";
import { droppedFiles } from "./drop.js";
import type { Session, TabName } from "./state/session.js";
import { Failure, isQuestion, Progress, Question, type Running } from "./status.js";
import { accuracyLabel } from "./tabs/evaluate.js";
import { tabs } from "./tabs/tabs.js";

export function Workbench({ session, onSwitchTheme }: { session: Session; onSwitchTheme(): void }) {
  const [dragging, setDragging] = useState(false);
  const dropHandlers = {
    onDragOver(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(true);
    },
    onDragLeave: () => setDragging(false),
    onDrop(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return; // Text may be dropped into a field.
      event.preventDefault();
      setDragging(false);
      session.open(droppedFiles(event.dataTransfer));
    },
  };
  return (
    <div class={dragging ? "workbench dragging" : "workbench"} {...dropHandlers}>
      <div class="bar">
        <Logo />
        <Steps session={session} />
        <Activity session={session} />
        <Button icon="contrast" kind="quiet" name="Switch between light and dark" onClick={onSwitchTheme} />
      </div>
      <Banners session={session} />
      <PlotContext.Provider value={session.exploration.display.plot}>
        <Content session={session} />
      </PlotContext.Provider>
    </div>
  );
}

function Logo() {
  return (
    <b class="logo">
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d="M4 20C3 8 9 2 13 4s-1 12-9 16" />
        <path d="M4 20c8-9 16-10 17-6s-8 7-17 6" />
      </svg>
      seqlens
    </b>
  );
}

function Steps({ session }: { session: Session }) {
  return (
    <fieldset class="steps" aria-label="Steps">
      {(Object.keys(tabs) as TabName[]).map((tab) => (
        <button
          key={tab}
          type="button"
          aria-current={tab === session.tab.value ? "step" : undefined}
          disabled={!tabs[tab](session)}
          onClick={() => (session.tab.value = tab)}
        >
          {tab}
        </button>
      ))}
    </fieldset>
  );
}

function Activity({ session }: { session: Session }) {
  const report = session.evaluating.current?.report;
  const running = (job: Job): Running => ({ progress: job.progress.value, cancel: () => job.cancel() });
  return (
    <span class="activity">
      <Progress label="Opening" tasks={[running(session.opening)]} />
      {groups(session.tasks, (task) => task.label).map(
        ([label, tasks]) => label && <Progress key={label} label={label} tasks={tasks} />,
      )}
      <Progress label="Saving" tasks={[running(session.saving)]} />
      {report && (
        <button
          type="button"
          class={report.beatsChance ? "score" : "score doubtful"}
          onClick={() => (session.tab.value = "Evaluate")}
        >
          <b>{percent(report.accuracy)}</b> {report.beatsChance ? accuracyLabel(report) : "could be chance"}
        </button>
      )}
    </span>
  );
}

/** What concerns every tab. Each failure has a banner of its own, so that none hides another. */
function Banners({ session }: { session: Session }) {
  const { reading, fitting, exploration } = session;
  const asking = { reader: reading, specs: session.specs("load") };
  const failed = session.results.filter(
    (result) => isQuestion(result.error) || (result.error && (result === fitting || result === exploration.projecting)),
  );
  const recipe = session.openedRecipe.value;
  return (
    <div class="banners">
      <Failure job={session.opening} />
      <Failure job={session.saving} />
      <Failure job={session.describing} />
      <Question {...asking} error={reading.error} onDismiss={() => reading.cancel()} />
      <Question
        {...asking}
        error={failed[0]?.error}
        onDismiss={() => failed.map((result) => result.dismissError())}
        onAnswer={() => session.fit()}
      />
      {recipe && session.tab.value === "Data" && (
        <div class="notice">
          <Icon name="note" />
          <p>The options were filled in from {recipe.name}, and new data starts with them too.</p>
          <Button onClick={() => session.useRecipe(undefined)}>Remove the recipe</Button>
        </div>
      )}
    </div>
  );
}

function Content({ session }: { session: Session }) {
  const tab = session.tab.value;
  const box = useRef<HTMLDivElement>(null);
  // A button that switches tabs disappears with its own tab. Without this, the keyboard's focus would fall back
  // to the top of the page.
  const hadFocus = box.current?.matches(":focus-within");
  useLayoutEffect(() => {
    const next = box.current?.querySelector<HTMLElement>("[data-takes-focus]") ?? box.current;
    if (hadFocus) next?.focus({ preventScroll: true });
  }, [tab]);
  return (
    <div ref={box} class="content" key={tab} tabIndex={-1}>
      {tabs[tab](session) ?? tabs.Data(session)}
    </div>
  );
}
