import { range } from "d3";
import type { Table } from "../csv.js";
import type { Figure } from "../figure.js";
import { legend } from "../legend.js";
import { shortNames } from "../names.js";
import { flow, type Surface, sketch, tall } from "../svg.js";
import { brief, withUnit } from "../text.js";
import { drawDifferenceKey, mostTelling } from "./differences.js";
import { BodyLens } from "./lens.js";
import { type BodyScene, drawGroup, type Group, groupsOf, omissionOf, silhouetteOf } from "./scene.js";

/** What a reader must know of the stick figures. */
export function bodyCaption(scene: BodyScene): string {
  const [first] = groupsOf(scene);
  return [
    scene.trial
      ? `The stick figure is one trial${first?.behind ? ", with its class's mean in grey" : ""}.`
      : "Stick figures are class means, at equal shares of the movement.",
    first?.compares && "Discs mark joints that differ beyond chance (p < 0.05, corrected).",
    scene.bodies.skeleton.follows && "The view follows the body as it travels.",
    omissionOf(scene),
  ]
    .filter(Boolean)
    .join(" ");
}

/** A strip of poses from the start of the movement to its end, for each group of figures. */
export function posesFigure(scene: BodyScene, about = ""): Figure {
  const groups = groupsOf(scene);
  return {
    name: "poses",
    title: scene.trial ? `Poses of ${scene.trial.id}` : "Mean poses by class",
    caption: `${about} ${bodyCaption(scene)}`.trim(),
    width: 980,
    draw: (surface) => flow(surface, [...keyOf(surface, scene, groups), ...strips(surface, scene, groups)]),
    table: () => posesTable(scene, groups),
  };
}

function keyOf(surface: Surface, scene: BodyScene, [first]: Group[]): SVGElement[] {
  if (!first || first.members.length < 2) return [];
  const swatches = first.members.map(({ label }) => ({ name: label, colour: scene.look(surface.theme, label).colour }));
  const discs = first.compares
    ? [sketch(surface, 20, (pen) => drawDifferenceKey(pen, scene.bodies, [2, 8], "start"))]
    : [];
  return [legend(surface, swatches), ...discs];
}

function strips(surface: Surface, scene: BodyScene, groups: Group[]): SVGElement[] {
  const silhouette = silhouetteOf(scene, groups);
  const still = groups.every(({ members }) => members[0]?.poses.length === 3 * scene.bodies.skeleton.joints.length);
  // Each of these numbers of steps puts the poses at round percentages.
  const narrowest = 80;
  const steps = still ? 0 : ([10, 8, 5].find((count) => surface.width / (count + 1) >= narrowest) ?? 4);
  const moments = range(steps + 1).map((i) => i / Math.max(steps, 1));
  if (groups[0]?.compares && !still) {
    // A difference may come and go between two poses, so the nearest moves to where it is greatest.
    const telling = mostTelling(scene.bodies);
    moments[Math.round(telling * steps)] = telling;
  }
  const step = Math.min(surface.width / (steps + 1), 200);
  // Figures seldom reach out furthest at the same moment, so their boxes may overlap a little.
  const overlap = 0.06 * step;
  const height = tall(surface, (step + overlap) / silhouette.aspect);
  const top = groups.length > 1 ? 20 : 0;
  const names = shortNames(
    groups.map(({ name }) => name),
    Math.floor(surface.width / 8),
  );
  const rows = groups.map((group, row) =>
    sketch(surface, top + height, (pen) => {
      if (top > 0) pen.text(names[row] as string, [2, 12], { bold: true });
      for (const [i, moment] of moments.entries()) {
        const lens = new BodyLens(silhouette, { x: i * step - overlap / 2, y: top, width: step + overlap, height });
        drawGroup(pen, scene, lens, group, moment);
      }
    }),
  );
  const axis = sketch(surface, still ? 0 : 36, (pen) => {
    const lettering = { colour: pen.theme.muted, size: 11.5, anchor: "middle" } as const;
    if (still) return;
    for (const [i, moment] of moments.entries()) pen.text(brief(100 * moment), [(i + 0.5) * step, 10], lettering);
    pen.text("% of movement", [((steps + 1) * step) / 2, 27], lettering);
  });
  return [...rows, axis];
}

function posesTable({ bodies: { skeleton, differences } }: BodyScene, groups: Group[]): Table {
  const { joints, unit } = skeleton;
  const compares = groups.some((group) => group.compares);
  const lengths = ["forward", "left", "up", ...(compares ? ["difference"] : [])];
  const figures = groups.flatMap(({ members, behind }) => [...members, ...(behind ? [behind] : [])]);
  const rows = figures.flatMap((figure) => {
    const poses = figure.poses.length / (3 * joints.length);
    const [trial, absent] = "id" in figure ? [figure.id, figure.absent] : ["mean", []];
    return range(poses).flatMap((pose) =>
      joints.flatMap((name, joint) => {
        const at = pose * joints.length + joint;
        const position = figure.poses.slice(3 * at, 3 * at + 3);
        const row = [figure.label, trial, (100 * pose) / Math.max(poses - 1, 1), name, ...position];
        return absent.includes(joint) ? [] : [compares ? [...row, differences[at]] : row];
      }),
    );
  });
  return [["class", "trial", "% of movement", "joint", ...lengths.map((name) => withUnit(name, unit))], ...rows];
}
