import { mat4 } from 'gl-matrix';
import { inverse, negated, transformed } from '../engine/camera.ts';
import { stepped } from '../geometry/vectors.ts';
import { runsTouched } from '../selection/atom-set.ts';
import { memo } from '../selection/memo.ts';
import { atomsInCopy } from '../selection/selection.ts';
import type { Selection } from '../selection/subject.ts';
import { multiply, newMatrix, translation } from '../structure/matrices.ts';
import { centroidOf } from '../structure/positions.ts';
import { isPolymer } from '../structure/residue-kinds.ts';
import type { Structure, Transform, Vector } from '../structure/structure.ts';
import { copiesOf, type Model } from './model.ts';
import { mapModels, type Scene } from './scene.ts';
import { subjectOf } from './subjects.ts';

/** Parts that move as one. The copies of an assembly share a part's transform, so one copy leads and the rest mirror it. */
export interface Grip {
  readonly structure: Structure;
  readonly model: number;
  /** The transform of the leading copy, for each part. */
  readonly parts: ReadonlyMap<number, Transform>;
}

/** The parts that hold any of the atoms. A chain brings its ligands and waters; a ligand can move alone. */
export function gripsOn(scene: Scene, selection: Selection, leadingCopy = 0): Grip[] {
  return scene.models.flatMap((model, index) => {
    const { structure } = model;
    const { firstAtom, name } = structure.parts;
    const touchedBy = memo((atoms: Uint32Array) => {
      const touched = [...runsTouched(atoms, firstAtom)];
      const isChain = (part: number) =>
        !structure.machine && isPolymer(structure.residues.kind[structure.atoms.residue[firstAtom[part]]]);
      const chains = new Set(touched.filter(isChain).map((part) => name[part]));
      return [...touched, ...[...name.keys()].filter((part) => chains.has(name[part]) && !isChain(part))];
    });
    const copies = copiesOf(model);
    const parts = new Map<number, Transform>();
    for (const copy of [Math.min(leadingCopy, copies.length - 1), ...copies.keys()]) {
      const atoms = atomsInCopy(subjectOf(model), selection[index], copy);
      for (const part of atoms ? touchedBy(atoms) : []) if (!parts.has(part)) parts.set(part, copies[copy].transform);
    }
    return parts.size > 0 ? [{ structure, model: model.key, parts }] : [];
  });
}

const gripOf = (grips: readonly Grip[], { key, structure }: Model) =>
  grips.find((grip) => grip.model === key && grip.structure === structure);

/** The mean position of the gripped atoms. */
export function centerOf(scene: Scene, grips: readonly Grip[]): Vector {
  let [sum, count]: [Vector, number] = [[0, 0, 0], 0];
  for (const model of scene.models) {
    const { firstAtom } = model.structure.parts;
    for (const [part, copy] of gripOf(grips, model)?.parts ?? []) {
      const size = firstAtom[part + 1] - firstAtom[part];
      if (size === 0) continue;
      const center = centroidOf(model.positions.subarray(3 * firstAtom[part], 3 * firstAtom[part + 1]));
      sum = stepped(sum, transformed(multiply(copy, model.partTransforms.at(part) ?? newMatrix()), center), size);
      count += size;
    }
  }
  return stepped([0, 0, 0], sum, 1 / Math.max(count, 1));
}

/** A right-handed turn about a line. */
export function rotationAbout(center: Vector, axis: Vector, degrees: number): Transform {
  const turn = mat4.fromRotation(newMatrix(), (degrees * Math.PI) / 180, axis) as Transform;
  return multiply(translation(center), multiply(turn, translation(negated(center))));
}

/** The engine uploads by identity, so only the gripped entries are replaced. */
function withTransforms(
  scene: Scene,
  grips: readonly Grip[],
  change: (old: Transform | undefined, copy: Transform) => Transform | undefined,
): Scene {
  return mapModels(scene, (model) => {
    const grip = gripOf(grips, model);
    if (!grip) return model;
    const partTransforms = Array.from({ length: model.structure.parts.count }, (_, part) =>
      model.partTransforms.at(part),
    );
    for (const [part, copy] of grip.parts) partTransforms[part] = change(partTransforms[part], copy);
    return { ...model, partTransforms: partTransforms.some(Boolean) ? partTransforms : [] };
  });
}

/** Moves the parts by a motion in the world's space. */
export function moved(scene: Scene, grips: readonly Grip[], motion: Transform): Scene {
  const inCopy = memo((copy: Transform) => multiply(inverse(copy), multiply(motion, copy)));
  return withTransforms(scene, grips, (old, copy) => multiply(inCopy(copy), old ?? newMatrix()));
}

export const putBack = (scene: Scene, grips: readonly Grip[]): Scene => withTransforms(scene, grips, () => undefined);
