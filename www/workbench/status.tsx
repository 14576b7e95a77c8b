import { min } from "d3";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { type OptionSpec, SeqlensError } from "../../wasm/js/api.js";
import { Button } from "../ui/controls.js";
import type { Derived } from "../ui/derived.js";
import { Form } from "../ui/form.js";
import { Icon } from "../ui/icons.js";
import type { Job } from "../ui/job.js";
import { Alert } from "../ui/messages.js";
import { type Options, withOption } from "../ui/setting.js";
import type { Reader } from "./state/reader.js";

export interface Running {
  progress: number | undefined;
  cancel(): void;
}

/** One bar for some pieces of work, until the last of them ends. */
export function Progress({ label, tasks }: { label: string; tasks: Running[] }) {
  const done = min(tasks, (task) => task.progress);
  if (done === undefined) return null;
  const cancel = () => {
    for (const task of tasks) task.cancel();
  };
  return (
    <span class="progress" role="status">
      {label}…
      <progress aria-label={label} value={done} />
      <Button icon="close" kind="quiet" name={`Cancel ${label.toLowerCase()}`} onClick={cancel} />
    </span>
  );
}

export function Failure({ job }: { job: Job }) {
  const error = job.error.value;
  return error ? <Alert message={error.message} onDismiss={() => (job.error.value = undefined)} /> : null;
}

/** A question about the data is asked over every tab, and not among one result's cards. */
export function isQuestion(error: Error | undefined): boolean {
  return error instanceof SeqlensError && error.code === "ambiguous";
}

interface QuestionProps {
  error: Error | undefined;
  reader: Reader;
  /** The reading options. */
  specs: OptionSpec[];
  onDismiss(): void;
  onAnswer?(): void;
}

/** An answer about roles adds to those that were chosen before. Any other replaces its option's value. */
function valueFor(spec: OptionSpec, candidate: string, given: Options) {
  if (spec.name === "roles") return [given.roles ?? [], candidate.split(",")].flat().map(String);
  return spec.kind === "texts" ? [candidate] : candidate;
}

/** A failure. Where a reading option would resolve it, it becomes a question. */
export function Question({ error, reader, specs, onDismiss, onAnswer }: QuestionProps) {
  if (!error) return null;
  const { option, candidates = [] } = error instanceof SeqlensError ? error : { option: undefined };
  const spec = specs.find(({ name }) => name === option);
  const given = reader.options.value;
  const answer = (options: Options) => {
    reader.options.value = options;
    onAnswer?.();
  };
  return (
    <Alert message={error.message} asks={isQuestion(error)} onDismiss={onDismiss}>
      {spec && (
        <div class="answers">
          {candidates.map((candidate) => (
            <Button
              key={candidate}
              onClick={() => answer(withOption(given, spec.name, valueFor(spec, candidate, given)))}
            >
              {candidate}
            </Button>
          ))}
          {candidates.length === 0 && <Form specs={[spec]} values={given} onChange={answer} />}
        </div>
      )}
    </Alert>
  );
}

interface OutdatedProps {
  result: Derived<unknown>;
  /** What the result is, as in "This comparison". */
  name: string;
  /** By default, only the result itself is brought up to date. */
  onUpdate?(): void;
}

/** Says that a result was made with other options or files, if it was, and offers the two ways out. */
export function Outdated({ result, name, onUpdate = () => result.update() }: OutdatedProps) {
  if (!result.outdated) return null;
  const updating = result.progress !== undefined;
  return (
    <div class="outdated wide" role="status">
      <Icon name="warning" />
      <p>
        <b>Outdated: </b>
        {name} was made before the options or files changed.
      </p>
      <span class="row">
        <Button name={`Update ${name}`} disabled={updating} onClick={onUpdate}>
          {updating ? "Updating…" : "Update"}
        </Button>
        <Button name={`Go back to the options of ${name}`} onClick={() => result.revert()}>
          Go back to its options
        </Button>
      </span>
    </div>
  );
}

/** The cards of one result, with its error and its mark when outdated. A new value or error is brought into sight. */
export function ResultCards({ children, ...props }: OutdatedProps & { children: ComponentChildren }) {
  const { result } = props;
  const { latest, error } = result;
  const box = useRef<HTMLDivElement>(null);
  const seen = useRef([latest, error]);
  useEffect(() => {
    const isNew = (latest && latest !== seen.current[0]) || (error && error !== seen.current[1]);
    seen.current = [latest, error];
    if (isNew) reveal(box.current as HTMLElement);
  }, [latest, error]);
  return (
    <div ref={box} class={result.outdated ? "cards wide result old" : "cards wide result"}>
      {error && !isQuestion(error) && <Alert message={error.message} onDismiss={() => result.dismissError()} />}
      <Outdated {...props} />
      {children}
    </div>
  );
}

/** Scrolls the tab, and never the page around it, unless the top of the element can be seen. */
function reveal(element: HTMLElement): void {
  const tab = element.closest(".content") as HTMLElement;
  const below = element.getBoundingClientRect().top - tab.getBoundingClientRect().top;
  if (below < 0 || below > 0.7 * tab.clientHeight) tab.scrollTop += below - 12;
}
