import type { EyeView } from '../engine/view.ts';
import type { Scene } from '../scene/scene.ts';

export type Pen = OffscreenCanvasRenderingContext2D | CanvasRenderingContext2D;

/** Draws the kept measurements and labels over a picture, in its device pixels. `background` is a CSS colour. */
export function drawAnnotations(_context: Pen, _scene: Scene, _views: readonly EyeView[], _background: string): void {}
