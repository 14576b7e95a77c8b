import type { Description, OptionSpec } from "../../wasm/js/api.js";
import { Button, Card } from "../ui/controls.js";
import { FoldedForm, Form } from "../ui/form.js";
import type { Options } from "../ui/setting.js";
import type { Session } from "./state/session.js";
import { Outdated } from "./status.js";

/**
 * The choices of method, classifier and tuning, each with the help of what is chosen, and then the
 * options that have an effect with them. One that was given stays on show, since it is still passed on.
 */
function specsFor({ options, methods, classifiers }: Description, values: Options): [OptionSpec[], OptionSpec[]] {
  const tables = { method: methods, classifier: classifiers };
  const choosers = options.fit.filter(({ name }) => name in tables);
  const chosen = choosers.map(({ name }) =>
    tables[name as keyof typeof tables].find((choice) => choice.name === values[name]),
  );
  // What is left to choose may turn out to be any classifier, on LT-LDA's axes.
  const [method = methods.find(({ name }) => name === "ltlda"), classifier] = chosen;
  const read = [method, ...(classifier ? [classifier] : classifiers)].flatMap((choice) => choice?.options ?? []);
  const claimed = new Set([...methods, ...classifiers].flatMap((choice) => choice.options.map(({ name }) => name)));
  const others = options.fit.flatMap((spec) => {
    const general = !claimed.has(spec.name) || spec.name in values;
    return spec.name in tables || spec.name === "tune"
      ? []
      : (read.find(({ name }) => name === spec.name) ?? (general ? spec : []));
  });
  // Show an option's default only for a named method that is not tuned. Otherwise the fit chooses the value,
  // unless one is given.
  const defaultsHold = chosen[0] !== undefined && !values.tune;
  const open = ({ default: _, ...spec }: OptionSpec): OptionSpec => spec;
  return [
    [
      ...choosers.map((spec, i) => ({
        ...open(spec),
        choices: spec.choices?.filter((choice) => choice !== "auto") ?? [], // Giving no method says the same.
        help: chosen[i]?.help ?? spec.help,
      })),
      ...options.fit.filter(({ name }) => name === "tune"),
    ],
    others.map((spec) => (defaultsHold && spec.kind !== "boolean" ? spec : open(spec))),
  ];
}

/** `primary` is false where another step is the likelier next one. */
export function Fit({ session, primary }: { session: Session; primary: boolean }) {
  const form = session.step("fit");
  const description = session.describing.result.value;
  const [choosers, others] = description ? specsFor(description, form.value) : [[], []];
  // Where the channels are positions, it matters early on whether the place of the body counts.
  const isForemost = ({ name }: OptionSpec) => name === "anchor" && Boolean(session.reading.latest?.data.points.length);
  const bound = { values: form.value, onChange: (values: Options) => (form.value = values) };
  const tuneAndFit = () => {
    form.value = { ...form.value, tune: true };
    return session.fit();
  };
  return (
    <Card title="Learn the axes" class="aside">
      <Button {...(primary && { kind: "primary" })} onClick={() => session.fit()}>
        Fit
      </Button>
      <Button onClick={tuneAndFit}>Tune and fit</Button>
      <Form specs={[...choosers, ...others.filter(isForemost)]} {...bound} />
      <FoldedForm title="More options" specs={others.filter((spec) => !isForemost(spec))} {...bound} />
      <Outdated result={session.fitting} name="the model" onUpdate={() => session.fit()} />
    </Card>
  );
}
