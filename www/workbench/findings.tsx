import type { Findings as Found } from "../../wasm/js/api.js";
import { count, percent, whole } from "../figures/text.js";
import { Card } from "../ui/controls.js";

const mostListed = 20;

/** What the fit found about single training sequences, if anything. */
export function Findings({ findings: { mislabelled, distrusted, labelNext } }: { findings: Found }) {
  const lists = {
    "Labels to check": mislabelled.map(({ id, label, predicted, probability }) => [
      id,
      `is labelled ${label}, but looks like ${predicted} (${percent(probability)})`,
    ]),
    "Recordings that were repaired": distrusted.map(({ id, frames, leftOut }) => [
      id,
      leftOut ? "was mostly lost, and left out" : `had ${count(frames.length, "frame")} repaired`,
    ]),
    "Worth labelling next": labelNext.map(({ id, predicted, probability }) => [
      id,
      `may be ${predicted} (${percent(probability)})`,
    ]),
  };
  return Object.entries(lists)
    .filter(([, rows]) => rows.length > 0)
    .map(([title, rows]) => (
      <Card key={title} title={title}>
        <ul>
          {rows.slice(0, mostListed).map(([id, what]) => (
            <li key={id}>
              <b>{id}</b> {what}
            </li>
          ))}
        </ul>
        {rows.length > mostListed && <p class="caption">and {whole(rows.length - mostListed)} more</p>}
      </Card>
    ));
}
