import assert from 'node:assert/strict';
import { launchApp } from '../support/app.ts';

describe('the window', () => {
  it('has WebGL2, shared memory and the host', async () => {
    await using app = await launchApp({ args: ['--do', 'count all'] });
    const found = await app.page.evaluate(async () => ({
      size: [innerWidth, innerHeight],
      webgl: new OffscreenCanvas(1, 1).getContext('webgl2') !== null,
      shared: typeof SharedArrayBuffer,
      scripts: (await window.host.startup()).scripts,
    }));
    assert.deepEqual(found, { size: [1280, 800], webgl: true, shared: 'function', scripts: ['count all'] });
  });
});
