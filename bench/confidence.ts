// Whether probabilities and `unfamiliar` mean what they say on the public sets:
//
//   ./build.sh bench confidence [--validation] [--sets=A,B] [sets|few ...]

import { fromArrays, type Prediction } from "seqlens";
import { mean, runParts } from "./harness.js";
import { atMost, fitOn, overSeeds, smallSplitOf, table } from "./sets.js";
import { only, type Sequences } from "./spoil.js";

const predict = async (train: Sequences, test: Sequences) => (await fitOn(train)).predict(await fromArrays(test));

/** The probability stated for each answer, and whether it is right. */
function answers({ labels, classes, probabilities = [] }: Prediction, test: Sequences) {
  return labels.map((label, i) => ({
    stated: Number(probabilities[i]?.[classes.indexOf(label)]),
    right: Number(label === test.labels?.[i]),
  }));
}

type Answers = ReturnType<typeof answers>;

const statedAndRight = (all: Answers) => [mean(all.map(({ stated }) => stated)), mean(all.map(({ right }) => right))];

const flagged = ({ unfamiliar = [] }: Prediction) => mean(unfamiliar.map(Number));

function onSets() {
  const columns = ["Stated", "Right", "Known classes flagged", "A class left out, flagged"];
  return table("Confidence, %", columns, async (set) => {
    const [train, test] = await smallSplitOf(set);
    const [prediction, classes] = [await predict(train, test), [...new Set(train.labels)]];
    const ofNewClasses = [];
    for (const left of classes.filter((_, c) => c % Math.ceil(classes.length / 4) === 0)) {
      const others = only(train, (i) => train.labels?.[i] !== left);
      const novel = only(test, (i) => test.labels?.[i] === left);
      ofNewClasses.push(flagged(await predict(others, novel)));
    }
    return [...statedAndRight(answers(prediction, test)), flagged(prediction), mean(ofNewClasses)];
  });
}

function few() {
  const counts = [1, 2, 3, 5];
  const columns = counts.flatMap((count) => [`${count}: stated`, "right", "flagged"]);
  return table(
    "By examples a class, in % over 3 seeds",
    [...columns, "Frozen and empty clips flagged"],
    async (set) => {
      const [train, all] = await smallSplitOf(set);
      const test = atMost(all, 15);
      const [rows = []] = test.sequences;
      const still = await fromArrays({
        sequences: [rows.map(() => rows[0] ?? []), rows.map((row) => row.map(() => 0))],
      });
      return overSeeds(3, async (seed) => {
        const [figures, stillFlagged] = [[], []] as [number[], number[]];
        for (const count of counts) {
          const model = await fitOn(atMost(train, count, seed));
          const prediction = await model.predict(await fromArrays(test));
          figures.push(...statedAndRight(answers(prediction, test)), flagged(prediction));
          stillFlagged.push(flagged(await model.predict(still)));
        }
        return [...figures, mean(stillFlagged)];
      });
    },
  );
}

await runParts({ sets: onSets, few });
