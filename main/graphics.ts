import { app } from 'electron';
import { existsSync } from 'node:fs';

const GPU_DEVICES = ['/dev/dri', '/dev/nvidiactl', '/dev/dxg'];

/** Lets WebGL run in software where it must. A machine with a GPU keeps Chromium's own choices. */
export function chooseGraphics(): void {
  const { commandLine } = app;
  // "Unsafe" means for pages from the web, and we load none.
  commandLine.appendSwitch('enable-unsafe-swiftshader');
  if (process.platform !== 'linux' || commandLine.hasSwitch('use-angle') || GPU_DEVICES.some(existsSync)) return;
  // Chromium blocks Mesa's llvmpipe, which is faster than SwiftShader.
  commandLine.appendSwitch('use-angle', 'gl');
  commandLine.appendSwitch('ignore-gpu-blocklist');
}
