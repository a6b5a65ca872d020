// How the tree and the sequence strip light and take atoms in the viewport, and show what it lights.
import { FlowLayout } from '@lit-labs/virtualizer/layouts/flow.js';
import { type VirtualizerHostElement, virtualizerRef } from '@lit-labs/virtualizer/virtualize.js';
import type { LitElement } from 'lit';
import { select, type SelectMode } from '../../commands/selecting.ts';
import type { Workspace } from '../../commands/workspace.ts';
import { holds, type Run, setOfRuns } from '../../scene/outline.ts';
import { highlightOf } from '../../scene/pointing.ts';
import type { Scene } from '../../scene/scene.ts';
import { selectionContext, subjectsOf } from '../../scene/subjects.ts';
import { selectNone, selectSets } from '../../selection/selection.ts';
import type { Selection } from '../../selection/subject.ts';
import type { Structure } from '../../structure/structure.ts';

/** Atoms of one model, in every copy of it. */
export interface Piece {
  readonly key: number;
  readonly structure: Structure;
  readonly runs: readonly Run[];
}

/** A piece, or the name of a selection. */
export type Target = Piece | string;

function selectionFor(scene: Scene, target: Target): Selection {
  const subjects = subjectsOf(scene);
  if (typeof target === 'string') return selectionContext(scene).named.get(target) ?? selectNone(subjects);
  const atoms = setOfRuns(target.structure, target.runs);
  const own = scene.models.findIndex(({ key, structure }) => key === target.key && structure === target.structure);
  return selectSets(subjects, (index) => (index === own ? atoms : undefined));
}

export function preview(workspace: Workspace, target: Target | undefined): void {
  const scene = workspace.scene.peek();
  const selection = target && selectionFor(scene, target);
  workspace.preview.value = selection
    ? highlightOf(scene.models.map((model, index) => [model, selection[index]]))
    : undefined;
}

export async function take(workspace: Workspace, target: Target, mode: SelectMode): Promise<void> {
  await select(workspace, mode, (scene) => selectionFor(scene, target)).catch((error: unknown) =>
    workspace.report(error),
  );
}

export const askForMenu = (from: Element, place: { x: number; y: number }): boolean =>
  from.dispatchEvent(new CustomEvent('selection-menu', { bubbles: true, composed: true, detail: place }));

/** Renders little beyond what is in sight, since every change of selection renders it all again. */
export class TightFlow extends FlowLayout {
  protected override _overhang = 160;
}

/** Scrolls an element's virtual list to an item, once the list has taken in its latest items. */
export async function bringIntoView({ renderRoot }: LitElement, index: number): Promise<void> {
  await new Promise(requestAnimationFrame);
  const item = renderRoot.querySelector(`[data-index='${index}']`);
  const list = renderRoot.querySelector<VirtualizerHostElement>('[tabindex="0"]');
  if (item) item.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  else list?.[virtualizerRef]?.element(index)?.scrollIntoView({ block: 'center' });
}

/** An element that stands for some atoms. */
export interface Linked extends HTMLElement {
  piece?: Piece;
}

/** Marks the last of the elements that holds what is pointed at. It touches two attributes at most, and renders nothing. */
export function markPointed(workspace: Workspace, root: ParentNode): void {
  const pointed = workspace.pointed.value;
  const atom = pointed?.atoms.at(0) ?? -1;
  const isLit = ({ piece }: Linked) => piece?.key === pointed?.model.key && holds(piece?.runs ?? [], atom);
  const lit = pointed && [...root.querySelectorAll<Linked>('.linked')].findLast(isLit);
  const old = root.querySelector('[data-lit]');
  if (old === lit) return;
  old?.removeAttribute('data-lit');
  lit?.setAttribute('data-lit', '');
}
