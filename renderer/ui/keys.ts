import { actionsOf, everyAction } from '../commands/actions/actions.ts';
import { perform } from '../commands/run.ts';
import type { Workspace } from '../commands/workspace.ts';
import { acceleratorOf } from './key-names.ts';

/** These mean nothing to a text field, so they work from one too. */
const FROM_ANYWHERE = /^(CmdOrCtrl\+(Shift\+)?[OSKP,]|F1)$/;

/** Holding these down repeats them. */
const REPEATING = /^(turn|pan|zoom|slide|frame|undo|redo)\b/;

/** Whether the control that has the focus has its own use for the key. */
function isTaken(target: EventTarget, key: string): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches('input:is([type=text], [type=number]), select')) return !FROM_ANYWHERE.test(key);
  if (target.matches('input[type=range]')) return /^(Up|Down|Left|Right|Home|End|PageUp|PageDown)$/.test(key);
  return target.matches('button, input, summary') && key === 'Space';
}

/** The viewport sees Escape first, and keeps it if it cancels a drag. */
export function listenToKeys(workspace: Workspace): void {
  window.addEventListener('keydown', (event) => {
    const key = acceleratorOf(event);
    if (event.defaultPrevented || event.isComposing || workspace.chrome.dialog.peek()) return;
    if (isTaken(event.composedPath()[0], key)) return;
    // Each frame that plays is a task, but not one that Escape is meant for.
    const isBusy = workspace.tasks.running.peek().length > Number(workspace.isPlaying.peek());
    if (key === 'Escape' && isBusy) return void perform(workspace, 'cancel');
    const actions = everyAction(actionsOf(workspace, workspace.scene.peek()));
    const action = actions.find(({ keys }) => keys?.includes(key));
    if (!action) return;
    event.preventDefault();
    if (action.enabled !== false && (!event.repeat || REPEATING.test(action.script)))
      void perform(workspace, action.script);
  });
}
