import type { ComponentChildren } from "preact";
import { Button, Card } from "../ui/controls.js";
import { Form } from "./form.js";
import type { Session } from "./session.js";

interface StudyFormProps {
  session: Session;
  step: "evaluate" | "compare" | "explain";
  title: string;
  action: string;
  children?: ComponentChildren;
}

/** A study's button and its own options. How the data is split is set once, for the evaluation. */
export function StudyForm({ session, step, title, action, children }: StudyFormProps) {
  const form = session.forms[step];
  const { loaded, model } = session.fitting.result.value ?? {};
  const lists = session.describing.result.value?.options;
  const settled = step === "evaluate" && !loaded?.test ? [] : (lists?.evaluate ?? []);
  const specs = (lists?.[step] ?? [])
    .filter((spec) => spec.name in form.value || !settled.some(({ name }) => name === spec.name))
    .map((spec) => (spec.name === "between" ? { ...spec, choices: [...(model?.classes ?? [])] } : spec));
  return (
    <Card title={title}>
      <Button kind={step === "evaluate" ? undefined : "primary"} onClick={() => session[step]()}>
        {action}
      </Button>
      {children && <p class="muted">{children}</p>}
      <Form specs={specs} values={form.value} onChange={(values) => (form.value = values)} />
    </Card>
  );
}
