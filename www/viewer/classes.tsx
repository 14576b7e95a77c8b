import type { Signal } from "@preact/signals";
import { useContext } from "preact/hooks";
import type { View } from "../../wasm/js/api.js";
import { looksIn } from "../figures/scene/colouring.js";
import { Check, toggled } from "../ui/controls.js";
import { ThemeContext } from "../ui/hooks.js";
import { Marker } from "../ui/icons.js";

interface ClassListProps {
  view: View;
  labels?: string[] | undefined;
  chosen: Signal<string[]>;
}

/** The key to the classes, which also chooses among them. With none ticked, all are shown. */
export function ClassList({ view, labels = view.classes, chosen }: ClassListProps) {
  const look = looksIn(useContext(ThemeContext), view);
  return (
    <fieldset class="classes" aria-label="Classes to show">
      {labels.map((label) => (
        <Check
          key={label}
          checked={chosen.value.includes(label)}
          onChange={() => (chosen.value = toggled(chosen.value, label))}
        >
          <Marker look={look(label)} />
          <span class="name" title={label}>
            {label}
          </span>
        </Check>
      ))}
    </fieldset>
  );
}
