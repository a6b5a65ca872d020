import { effect, signal } from '@preact/signals-core';
import { click, light, pointedAt, type SelectMode } from '../../commands/selecting.ts';
import type { Workspace } from '../../commands/workspace.ts';
import { inverse, transformed } from '../../engine/camera.ts';
import { unproject } from '../../engine/view.ts';
import { panned, zoomed } from '../../scene/camera-moves.ts';
import { drawnTransforms, positionOf } from '../../scene/placement.ts';
import type { Vector } from '../../structure/structure.ts';
import { angstromsPerPixel, type Drag, panDrag, type Place, rollDrag, sectionDrag, turnDrag } from './drags.ts';

/** A press that strays farther than this, in CSS pixels, is a drag and no longer a click. */
const DRAG_THRESHOLD = 4;

export const IS_MAC = navigator.userAgent.includes('Macintosh');

const isRemoving = (event: MouseEvent): boolean => (IS_MAC ? event.metaKey : event.ctrlKey);

export const modeOf = (event: MouseEvent): SelectMode =>
  isRemoving(event) ? 'remove' : event.shiftKey ? 'add' : 'replace';

const placeOf = (event: MouseEvent, canvas: HTMLElement): Place => {
  const { left, top } = canvas.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
};

/** Turns the pointer's events into hovers, clicks and drags. */
export class PointerInput {
  /** Where the pointer rests over the viewport; undefined while it is elsewhere or dragging. */
  readonly place = signal<Place | undefined>(undefined);
  readonly #workspace: Workspace;
  #press: { event: PointerEvent; last: Place; drag?: Drag } | undefined;
  #hover: 'idle' | 'picking' | 'stale' = 'idle';
  #lastClick: Place | undefined;
  /** What the wheel zooms towards, for as long as the pointer stays at that place. */
  #zoomAnchor: { place: Place | undefined; depthOf: Vector | undefined } | undefined;

  constructor(workspace: Workspace) {
    const { canvas } = (this.#workspace = workspace);
    canvas.addEventListener('pointerdown', (event) => this.#down(event));
    canvas.addEventListener('pointermove', (event) => this.#move(event));
    canvas.addEventListener('pointerup', (event) => this.#up(event));
    canvas.addEventListener('pointercancel', () => this.cancelDrag());
    canvas.addEventListener('pointerleave', () => this.#leave());
    canvas.addEventListener('dblclick', (event) => this.#doubleClick(event));
    canvas.addEventListener('wheel', (event) => this.#wheel(event), { passive: false });
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    // When the picture moves under a resting pointer, something else may be there.
    effect(() => {
      if (workspace.picture.value.bodies.length > 0 && this.place.value) void this.#pick();
    });
  }

  cancelDrag(): void {
    this.#press?.drag?.cancel?.();
    this.#press = undefined;
  }

  #down(event: PointerEvent): void {
    if (this.#press) return;
    this.#workspace.canvas.setPointerCapture(event.pointerId);
    this.#press = { event, last: placeOf(event, this.#workspace.canvas) };
  }

  #move(event: PointerEvent): void {
    const place = placeOf(event, this.#workspace.canvas);
    const press = this.#press;
    if (!press) return void (this.place.value = place);
    if (!press.drag && Math.hypot(place.x - press.last.x, place.y - press.last.y) <= DRAG_THRESHOLD) return;
    press.drag ??= this.#startDrag(press.event);
    press.drag.move(press.last, place);
    press.last = place;
  }

  #startDrag(event: PointerEvent): Drag {
    this.#leave();
    if (event.button !== 0) return panDrag(this.#workspace);
    if (event.altKey) return sectionDrag(this.#workspace);
    return (event.shiftKey ? panDrag : isRemoving(event) ? rollDrag : turnDrag)(this.#workspace);
  }

  #up(event: PointerEvent): void {
    const press = this.#press;
    const workspace = this.#workspace;
    this.#press = this.#lastClick = undefined;
    if (!press) return;
    if (press.drag) {
      press.drag.end?.();
      this.place.value = placeOf(event, workspace.canvas);
    } else if (press.event.button === 2 || (IS_MAC && press.event.ctrlKey)) {
      workspace.canvas.dispatchEvent(
        new CustomEvent('viewport-menu', { bubbles: true, composed: true, detail: event }),
      );
    } else if (press.event.button === 0) {
      // The place of the press, since that is what was lit.
      this.#lastClick = press.last;
      click(workspace, press.last.x, press.last.y, modeOf(event)).catch((error: unknown) => workspace.report(error));
    }
  }

  #doubleClick(event: MouseEvent): void {
    const place = this.#lastClick;
    if (place)
      click(this.#workspace, place.x, place.y, modeOf(event), 'molecule').catch((error: unknown) =>
        this.#workspace.report(error),
      );
  }

  #leave(): void {
    this.place.value = undefined;
    light(this.#workspace, undefined);
  }

  /** One pick at a time. Moves that come meanwhile are answered by one more, at the latest place. */
  async #pick(): Promise<void> {
    if (this.#hover !== 'idle') return void (this.#hover = 'stale');
    try {
      for (
        let place = this.place.peek();
        place;
        place = (this.#hover as string) === 'stale' ? this.place.peek() : undefined
      ) {
        this.#hover = 'picking';
        const pointed = await pointedAt(this.#workspace, place.x, place.y);
        if (this.place.peek()) light(this.#workspace, pointed);
      }
    } catch (error) {
      this.#workspace.report(error);
    } finally {
      this.#hover = 'idle';
    }
  }

  /** A wheel or two fingers zoom, as does a pinch, which arrives with Ctrl. Sideways, or with Shift, they pan. */
  #wheel(event: WheelEvent): void {
    event.preventDefault();
    const { camera } = this.#workspace;
    if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
      const scale = angstromsPerPixel(this.#workspace);
      camera.value = panned(camera.peek(), -event.deltaX * scale, event.deltaY * scale);
      return;
    }
    const steps = Math.max(Math.min(event.deltaY * (event.ctrlKey ? 0.01 : 0.0012), 0.5), -0.5);
    camera.value = zoomed(camera.peek(), Math.exp(-steps), this.#pointUnder(placeOf(event, this.#workspace.canvas)));
  }

  /** The point under the pointer, as deep as the lit atom or else the target. */
  #pointUnder({ x, y }: Place): Vector {
    const { views, camera, pointed, viewport } = this.#workspace;
    const { height, pixelRatio } = viewport.peek();
    const eye = views
      .peek()
      .toSorted((a, b) => a.shift - b.shift)
      .findLast(({ shift }) => shift <= x * pixelRatio);
    if (!eye) return camera.peek().target;
    const lit = pointed.peek();
    if (!this.#zoomAnchor || this.#zoomAnchor.place !== this.place.peek()) {
      const atom = lit?.atoms.at(0);
      const depthOf =
        lit && atom !== undefined ? positionOf(lit.model, lit.copy, atom, drawnTransforms(lit.model)) : undefined;
      this.#zoomAnchor = { place: this.place.peek(), depthOf };
    }
    const depth = -transformed(eye.view.toEye, this.#zoomAnchor.depthOf ?? camera.peek().target)[2];
    return transformed(
      inverse(eye.view.toEye),
      unproject(eye.view, [x * pixelRatio - eye.shift, height - y * pixelRatio, depth]),
    );
  }
}
