import type { Command } from "../command.js";
import { loadModelAndData } from "../inputs.js";
import { table } from "../terminal.js";

export const predictCommand: Command = {
  summary: "Classify recordings with a model.",
  usage: "model.json DATA...",
  operands: [2, Number.POSITIVE_INFINITY],
  takes: ["load"],
  async run(call) {
    const [model, data] = await loadModelAndData(call);
    const prediction = await model.predict(data, call.working("Classifying"));
    call.tell(prediction.notes);
    const rows = prediction.labels.map((label, i) => [
      prediction.ids[i] ?? "",
      label,
      Math.max(...(prediction.scores[i] ?? [])).toFixed(3),
      ...(data.labels ? [data.labels[i] ?? ""] : []),
    ]);
    return {
      json: prediction,
      text: table([["sequence", "predicted", "lead", ...(data.labels ? ["label"] : [])], ...rows]),
    };
  },
};
