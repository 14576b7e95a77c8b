import { Form } from "./form.js";
import type { Session } from "./session.js";

/** The options of the reader. A change reads the files again. */
export function ReadingOptions({ session, open = false }: { session: Session; open?: boolean }) {
  const source = session.attempt.value;
  const specs = session.describing.result.value?.options.load ?? [];
  if (!source?.files.length) return null;
  return (
    <details class="card wide" open={open}>
      <summary>How to read the files</summary>
      <Form
        specs={specs.toSorted((a, b) => Number(b.name === "pattern") - Number(a.name === "pattern"))}
        values={source.options}
        onChange={(options) => session.read({ ...source, options })}
      />
    </details>
  );
}
