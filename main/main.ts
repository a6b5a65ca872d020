import { BrowserWindow, app, dialog, nativeTheme } from 'electron';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { saveFile } from './files.ts';
import { chooseGraphics } from './graphics.ts';
import { preloadSwitches, serveCalls } from './ipc.ts';
import { PAGE_URL, closeFile, openFile, registerSchemes, serveSchemes } from './protocol.ts';

const { positionals, values } = parseArgs({
  args: process.argv.slice(1),
  strict: false,
  options: { do: { type: 'string', multiple: true } },
});
const folder = join(import.meta.dirname, '../resources/samples');
const index = join(folder, 'index.json');
const samples: { title: string; file: string }[] = existsSync(index) ? JSON.parse(readFileSync(index, 'utf8')) : [];

chooseGraphics();
app.commandLine.appendSwitch('enable-features', 'SharedArrayBuffer');
registerSchemes();
void app.whenReady().then(() => {
  serveSchemes();
  const window = new BrowserWindow({
    width: 1280,
    height: 800,
    useContentSize: true,
    webPreferences: { preload: join(import.meta.dirname, 'preload.cjs'), additionalArguments: preloadSwitches },
  });
  const ignore = () => {};
  serveCalls(window.webContents, {
    startup: () => ({
      files: positionals.slice(1).map((path) => resolve(path)),
      scripts: (values.do ?? []) as string[],
      samples: samples.map(({ title, file }) => ({ title, path: join(folder, file) })),
      preferences: [],
      headless: false,
    }),
    openFile,
    closeFile,
    writeFile: saveFile,
    chooseFilesToOpen: async () => (await dialog.showOpenDialog(window)).filePaths,
    chooseSavePath: async (defaultPath) => (await dialog.showSaveDialog(window, { defaultPath })).filePath || null,
    download: () => Promise.reject(new Error('Downloads are not available')),
    cancelDownload: ignore,
    addRecentFile: ignore,
    setMenus: ignore,
    setDocument: ignore,
    savePreferences: ignore,
    setTheme: (theme) => void (nativeTheme.themeSource = theme),
    resizeWindowBy(width, height) {
      const size = window.getContentSize();
      window.setContentSize(Math.round(size[0] + width), Math.round(size[1] + height));
    },
  });
  return window.loadURL(PAGE_URL);
});
