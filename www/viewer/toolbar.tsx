import type { View } from "../../wasm/js/api.js";
import { colourings } from "../figures/scene/colouring.js";
import { Segments, Select } from "../ui/controls.js";
import type { Display } from "./display.js";

const trialChoices = [
  ["all", "all"],
  ["heldOut", "held out"],
  ["none", "none"],
] as const;

export function Toolbar({ view, display, tested }: { view: View; display: Display; tested: boolean }) {
  const moving = view.points > 1;
  const grouped = view.trials.some((trial) => trial.group);
  const offered = { "2D": true, "3D": view.axes.length > 2, Panels: view.means.length > 1 };
  const possible = { class: true, stage: moving, time: moving, group: grouped, error: tested };
  return (
    <>
      <Segments
        label="Layout"
        value={display.split.value && offered.Panels ? "Panels" : display.scene(view).camera.depth > 0 ? "3D" : "2D"}
        choices={(["2D", "3D", "Panels"] as const).filter((name) => offered[name]).map((name) => [name, name] as const)}
        onChange={(name) => {
          display.split.value = name === "Panels";
          display.reframe(Number(name === "3D"));
        }}
      />
      <Select
        label="Colour"
        value={display.colourBy.value}
        choices={colourings
          .filter((by) => possible[by] || by === display.colourBy.value)
          .map((by) => [by, by] as const)}
        onChange={(by) => (display.colourBy.value = by)}
      />
      {view.trials.length > 0 && (
        <Select
          label="Trials"
          value={display.trials.value}
          choices={trialChoices.filter(
            ([which]) => which !== "heldOut" || view.heldOut > 0 || which === display.trials.value,
          )}
          onChange={(which) => (display.trials.value = which)}
        />
      )}
    </>
  );
}
