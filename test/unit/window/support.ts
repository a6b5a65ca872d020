import { createModel } from '../../../renderer/scene/model.ts';
import { EMPTY_SCENE } from '../../../renderer/scene/scene.ts';
import { selectIn, withSelection } from '../../../renderer/scene/subjects.ts';

export function sceneOf(structure, selected = 'none') {
  const model = createModel('model', { name: 'model.pdb', path: 'model.pdb', frameCount: 2 }, structure, 'auto');
  const scene = { ...EMPTY_SCENE, models: [model] };
  return withSelection(scene, selectIn(scene, selected));
}

/** Chain A is Gly 1, Trp 2 and a water that the file lists last; chain B is DG 5. */
export const ATOMS = [
  ['N', 'GLY', 1, 'A'],
  ['CA', 'GLY', 1, 'A'],
  ['N', 'TRP', 2, 'A'],
  ['CA', 'TRP', 2, 'A'],
  ['O', 'TRP', 2, 'A'],
  ['P', 'DG', 5, 'B'],
  ['O', 'HOH', 9, 'A'],
].map(([name, residue, number, chain], at) => ({ name, residue, number, chain, position: [1.5 * at, 0, 0] }));
