import { type Pointed, pointedBy, selectionTaken } from '../scene/pointing.ts';
import type { Scene } from '../scene/scene.ts';
import type { Settings } from '../scene/settings.ts';
import { selectIn, selectionOf, subjectsOf, withSelection } from '../scene/subjects.ts';
import { needsBonds } from '../selection/evaluate.ts';
import { countSelection, selectNone, subtract, union } from '../selection/selection.ts';
import type { Selection } from '../selection/subject.ts';
import { find } from './shapes.ts';
import type { Workspace } from './workspace.ts';

export const SELECT_MODES = ['replace', 'add', 'remove'] as const;

export type SelectMode = (typeof SELECT_MODES)[number];

/** Has a worker find the bonds, so that the window does not stall on them later. */
export async function ensureBonds(workspace: Workspace, scene: Scene, signal?: AbortSignal): Promise<void> {
  for (const { structure } of scene.models) await find(workspace.workers, 'bonds', structure, signal);
}

export async function resolve(
  workspace: Workspace,
  scene: Scene,
  expression: string,
  signal?: AbortSignal,
): Promise<Selection> {
  if (needsBonds(expression)) await ensureBonds(workspace, scene, signal);
  return selectIn(scene, expression);
}

/** Gives the number of atoms that are then selected. */
export async function select(
  workspace: Workspace,
  mode: SelectMode,
  choose: (scene: Scene, signal: AbortSignal) => Selection | Promise<Selection>,
): Promise<number> {
  let count = 0;
  await workspace.change({ label: 'Select', kind: 'view' }, async (scene, { signal }) => {
    const subjects = subjectsOf(scene);
    const chosen = await choose(scene, signal);
    const selection =
      mode === 'replace' ? chosen : (mode === 'add' ? union : subtract)(subjects, selectionOf(scene), chosen);
    count = countSelection(subjects, selection);
    const next = withSelection(scene, selection);
    return next.models.every((model, index) => model === scene.models[index]) ? scene : next;
  });
  return count;
}

/** What is at a place in the viewport, in CSS pixels from its top left. */
export async function pointedAt(
  workspace: Workspace,
  x: number,
  y: number,
  level?: Settings['level'],
): Promise<Pointed | undefined> {
  const { pixelRatio } = workspace.viewport.peek();
  const hit = await workspace.engine.pick(x * pixelRatio, y * pixelRatio);
  if (!hit) return undefined;
  if ((level ?? workspace.scene.peek().settings.level) === 'molecule')
    await ensureBonds(workspace, workspace.scene.peek());
  return pointedBy(workspace.scene.peek(), hit, level);
}

/** Lights something, unless it is lit already. */
export function light(workspace: Workspace, pointed: Pointed | undefined): void {
  const old = workspace.pointed.peek();
  const describe = (target?: Pointed) =>
    target && [target.model.key, target.copy, target.level, target.label, target.atoms[0], target.atoms[1]].join();
  const shapeOf = (target?: Pointed) => target && 'body' in target.highlight && target.highlight.body.shape;
  if (describe(old) !== describe(pointed) || shapeOf(old) !== shapeOf(pointed)) workspace.pointed.value = pointed;
}

/** Takes what is lit there. A plain click on the background clears the selection. */
export async function click(
  workspace: Workspace,
  x: number,
  y: number,
  mode: SelectMode,
  level?: Settings['level'],
): Promise<number> {
  // Picked before the change waits its turn, so that it is what the user saw.
  const picking = pointedAt(workspace, x, y, level);
  return select(workspace, mode, async (scene) => {
    const pointed = await picking;
    return pointed ? selectionTaken(scene, pointed) : selectNone(subjectsOf(scene));
  });
}
