import { type BrowserWindow, app, clipboard, dialog } from 'electron';

interface GpuInfo {
  auxAttributes?: { glRenderer?: string; glVersion?: string };
}

export async function showAbout(window: BrowserWindow): Promise<void> {
  const { auxAttributes: gpu } = (await app.getGPUInfo('complete').catch(() => ({}))) as GpuInfo;
  const message = `Halomol ${app.getVersion()}`;
  const detail = [
    'A fast molecular CAD viewer, under the MIT licence.',
    '',
    `Graphics: ${gpu?.glRenderer || 'unknown'}`,
    `Driver: ${gpu?.glVersion || 'unknown'}`,
    `Electron ${process.versions.electron}, Chromium ${process.versions.chrome}`,
    `System: ${process.platform} ${process.getSystemVersion()} (${process.arch})`,
  ].join('\n');
  const { response } = await dialog.showMessageBox(window, {
    title: 'About Halomol',
    message,
    detail,
    buttons: ['OK', 'Copy Details'],
    cancelId: 0,
    noLink: true,
  });
  if (response === 1) await clipboard.writeText(`${message}\n${detail}`);
}
