import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { OptionSpec, OptionValue } from "../../wasm/js/api.js";
import { Check, toggled } from "./controls.js";
import { labelOf, Prose } from "./messages.js";
import { afterPress } from "./press.js";
import { listOf, type Options, withOption } from "./setting.js";

interface FormProps {
  specs: OptionSpec[];
  values: Options;
  onChange(values: Options): void;
}

/** A field for each option that the core describes. An empty one means the default; the core checks the rest. */
export function Form({ specs, values, onChange }: FormProps) {
  const set = (name: string, value: OptionValue | undefined) => onChange(withOption(values, name, value));
  return (
    <div class="form">
      {specs.map((spec) => (
        <Field key={spec.name} spec={spec} value={values[spec.name]} onChange={(value) => set(spec.name, value)} />
      ))}
    </div>
  );
}

/** A form that is folded away, and says how many of its options are set. */
export function FoldedForm({ title, ...form }: FormProps & { title: string }) {
  const given = form.specs.filter(({ name }) => name in form.values).length;
  return (
    <details>
      <summary>
        {title}
        {given > 0 && <span class="muted"> ({given} set)</span>}
      </summary>
      <Form {...form} />
    </details>
  );
}

interface FieldProps {
  spec: OptionSpec;
  value: OptionValue | undefined;
  onChange(value: OptionValue | undefined): void;
}

function Field({ spec, value, onChange }: FieldProps) {
  const id = useId();
  const label = labelOf(spec.name);
  const help = (
    <small id={`${id}-help`}>
      <Prose text={spec.help} />
    </small>
  );
  if (spec.kind === "texts" && spec.choices) {
    const chosen = listOf(value);
    const choose = (list: string[]) => onChange(list.length > 0 ? list : undefined);
    return (
      <fieldset class="field several">
        <legend>{label}</legend>
        <div class="choices">
          {[...new Set([...spec.choices, ...chosen])].map((choice) => (
            <Check key={choice} checked={chosen.includes(choice)} onChange={() => choose(toggled(chosen, choice))}>
              {choice}
            </Check>
          ))}
        </div>
        {help}
      </fieldset>
    );
  }
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <Input {...{ id, spec, value, onChange }} />
      {help}
    </div>
  );
}

type InputProps = FieldProps & { id: string };

function Input(props: InputProps) {
  const { id, spec, value, onChange } = props;
  if (spec.kind !== "boolean")
    return spec.choices ? <Choice {...props} choices={spec.choices} /> : <TextBox {...props} />;
  if (spec.default === undefined) return <Choice {...props} choices={[true, false]} />;
  return (
    <input
      id={id}
      aria-describedby={`${id}-help`}
      type="checkbox"
      checked={String(value ?? spec.default) === "true"}
      onChange={({ currentTarget: { checked } }) => onChange(checked === spec.default ? undefined : checked)}
    />
  );
}

/** "Automatic" is a choice of its own, since a value that was given stays fixed even where it equals the default. */
function Choice({ id, spec, value, onChange, choices }: InputProps & { choices: (string | boolean)[] }) {
  const offered = value === undefined || choices.map(String).includes(String(value)) ? choices : [...choices, value];
  const nameOf = (choice: OptionValue) => (typeof choice === "boolean" ? (choice ? "yes" : "no") : String(choice));
  return (
    <select
      id={id}
      aria-describedby={`${id}-help`}
      value={String(value ?? "")}
      onChange={(event) => onChange(offered[event.currentTarget.selectedIndex - 1])}
    >
      <option value="">{spec.default === undefined ? "automatic" : `default (${spec.default})`}</option>
      {offered.map((choice) => (
        <option key={choice} value={String(choice)}>
          {nameOf(choice)}
        </option>
      ))}
    </select>
  );
}

function TextBox({ id, spec, value, onChange }: InputProps) {
  const numeric = spec.kind === "integer" || spec.kind === "number";
  const parse = (typed: string) => (numeric && Number.isFinite(+typed) ? +typed : typed);
  return (
    <TextInput
      id={id}
      aria-describedby={`${id}-help`}
      inputMode={numeric ? "decimal" : "text"}
      placeholder={String(spec.default ?? "automatic")}
      value={String(value ?? "")}
      onChange={(typed) => onChange(typed === "" ? undefined : parse(typed))}
    />
  );
}

interface TextInputProps {
  value: string;
  onChange(typed: string): void;
  id?: string;
  inputMode?: "decimal" | "text";
  placeholder?: string;
  "aria-label"?: string;
  "aria-describedby"?: string;
}

/** A text box that reports its text once the typing has ended. */
export function TextInput({ value, onChange, ...attributes }: TextInputProps) {
  // It is written only when the value changes, so that progress elsewhere does not wipe what is being typed.
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (box.current) box.current.value = value;
  }, [value]);
  const report = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const typed = currentTarget.value.trim();
    afterPress(() => onChange(typed));
  };
  return <input {...attributes} ref={box} type="text" onChange={report} />;
}
