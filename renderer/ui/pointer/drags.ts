import { perform } from '../../commands/run.ts';
import type { Workspace } from '../../commands/workspace.ts';
import { panned, turned } from '../../scene/camera-moves.ts';

/** CSS pixels from the viewport's top left. */
export interface Place {
  readonly x: number;
  readonly y: number;
}

/** What a drag does, from the moment that it is too long to be a click. */
export interface Drag {
  move(from: Place, to: Place): void;
  end?(): void;
  cancel?(): void;
}

/** Half a turn for a drag across the viewport's shorter side. */
const degreesPerPixel = ({ canvas }: Workspace): number => 180 / Math.min(canvas.clientWidth, canvas.clientHeight);

export const angstromsPerPixel = ({ camera, canvas }: Workspace): number =>
  (2 * camera.peek().halfHeight) / canvas.clientHeight;

/** The axis in eye space about which a trackball turns, and by how many degrees. */
export function trackball(workspace: Workspace, from: Place, to: Place) {
  const [x, y] = [to.x - from.x, to.y - from.y];
  return { axis: [y, x, 0] as const, degrees: Math.hypot(x, y) * degreesPerPixel(workspace) };
}

export const turnDrag = (workspace: Workspace): Drag => ({
  move(from, to) {
    const { axis, degrees } = trackball(workspace, from, to);
    if (degrees > 0) workspace.camera.value = turned(workspace.camera.peek(), axis, degrees);
  },
});

export const rollDrag = ({ camera, canvas }: Workspace): Drag => ({
  move(from, to) {
    const angleOf = ({ x, y }: Place) => Math.atan2(canvas.clientHeight / 2 - y, x - canvas.clientWidth / 2);
    camera.value = turned(camera.peek(), [0, 0, 1], ((angleOf(to) - angleOf(from)) * 180) / Math.PI);
  },
});

export const panDrag = (workspace: Workspace): Drag => ({
  move(from, to) {
    const scale = angstromsPerPixel(workspace);
    workspace.camera.value = panned(workspace.camera.peek(), (to.x - from.x) * scale, (from.y - to.y) * scale);
  },
});

/** Dragging up pushes the section deeper. If there is none, it starts one. */
export function sectionDrag(workspace: Workspace): Drag {
  if (!workspace.scene.peek().section) void perform(workspace, 'section');
  return { move: (from, to) => void perform(workspace, `slide ${(from.y - to.y) * angstromsPerPixel(workspace)}`) };
}
