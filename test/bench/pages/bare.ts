// The least that a WebGL app can do at start-up.
import { finish } from './finish.ts';

const canvas = Object.assign(document.createElement('canvas'), { width: 1280, height: 720 });
const gl = document.body.appendChild(canvas).getContext('webgl2', { antialias: false })!;
gl.clearColor(1, 1, 1, 1);
gl.clear(gl.COLOR_BUFFER_BIT);
finish(gl);
window.cleared = true;
