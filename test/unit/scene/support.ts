import { createModel } from '../../../renderer/scene/model.ts';
import { EMPTY_SCENE } from '../../../renderer/scene/scene.ts';
import { selectIn, withSelection } from '../../../renderer/scene/subjects.ts';
import { structureFrom } from '../../support/molecules.ts';

export const sceneWith = (structure, style = 'spacefill') => ({
  ...EMPTY_SCENE,
  models: [createModel('model', { name: 'model', path: '', frameCount: 1 }, structure, style)],
});

export const sceneFrom = async (atoms, style?) => sceneWith(await structureFrom(atoms), style);

export const selecting = (scene, expression) => withSelection(scene, selectIn(scene, expression));

export const changingModel = (scene, change) => ({ ...scene, models: [{ ...scene.models[0], ...change }] });
