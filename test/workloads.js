// The benchmark sets of bench/python/workloads.py, made without Python.

import { readdirSync, readFileSync } from "node:fs";
import { fromArrays, load } from "seqlens";
import { dataFolder } from "./support.js";

const read = (path) => readFileSync(`${dataFolder}/${path}`, "utf8");
const numbers = (text) => text.trim().split(/\s+/).map(Number);
const chunks = (list, size) =>
  Array.from({ length: list.length / size }, (_, i) => list.slice(i * size, (i + 1) * size));

/** Takes trials as { frames, label, group, train }. */
function split(trials) {
  return Promise.all(
    [true, false].map((train) => {
      const part = trials.filter((trial) => trial.train === train);
      const groups = part[0].group && part.map((trial) => trial.group);
      return fromArrays({
        sequences: part.map((trial) => trial.frames),
        labels: part.map((trial) => trial.label),
        groups,
      });
    }),
  );
}

function uea(name) {
  return Promise.all(["TRAIN", "TEST"].map((part) => load(`${dataFolder}/uea-${name}/${name}_${part}.ts`)));
}

function msr(features) {
  const excluded = read("msr-action3d/excluded_10.txt");
  const names = readdirSync(`${dataFolder}/msr-action3d/real3d`).filter(
    (name) => !excluded.includes(name.slice(0, 11)),
  );
  return split(
    names.map((name) => {
      const joints = chunks(numbers(read(`msr-action3d/real3d/${name}`)), 4).map((row) => row.slice(0, 3));
      const frames = chunks(joints, 20).filter((frame) => frame.flat().some(Boolean));
      return {
        frames: frames.map(features),
        label: name.slice(0, 3),
        group: name.slice(4, 7),
        train: name.slice(5, 7) % 2 === 1,
      };
    }),
  );
}

const joints = [...Array(20).keys()];
const jointPairs = joints.flatMap((a) => joints.slice(a + 1).map((b) => [a, b])).filter((_, i) => i % 3 === 0);

async function regroup(data, isTraining) {
  const { sequences, labels, groups } = (await data).toArrays();
  return split(
    sequences.map((frames, i) => ({ frames, label: labels[i], group: groups?.[i], train: isTraining(i, groups?.[i]) })),
  );
}

function arabic() {
  const trials = (part, perDigit) =>
    read(`uci-spoken-arabic-digits/${part}_Arabic_Digit.txt`)
      .trim()
      .split(/\n\s*\n/)
      .map((block, i) => ({
        frames: chunks(numbers(block), 13),
        label: Math.floor(i / perDigit),
        train: part === "Train",
      }));
  return split([...trials("Train", 660), ...trials("Test", 220)]);
}

/** Each gives the training and the test set. */
export const workloads = {
  msr: () => msr((frame) => frame.flat()),
  msr192: () => msr((frame) => jointPairs.flatMap(([a, b]) => frame[a].map((value, axis) => value - frame[b][axis]))),
  vowels: () => uea("JapaneseVowels"),
  natops: () => uea("NATOPS"),
  racket: () => uea("RacketSports"),
  epilepsy: () => uea("Epilepsy"),
  inertial: () =>
    regroup(
      load(`${dataFolder}/utd-mhad-inertial/Inertial`, { pattern: "{label}_{group}_{trial}_inertial" }),
      (_, group) => group.slice(1) % 2 === 1,
    ),
  characters: () =>
    regroup(load(`${dataFolder}/uci-character-trajectories/trajectories_train.mat`), (i) => i % 2 === 0),
  arabic,
};
