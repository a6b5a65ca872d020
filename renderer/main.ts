import { effect } from '@preact/signals-core';
import type { Host } from '../main/host.ts';
import { openPath } from './commands/opening.ts';
import { quote } from './commands/parameters.ts';
import { perform, runScript } from './commands/run.ts';
import { Workspace } from './commands/workspace.ts';
import { ViewportElement } from './ui/viewport.ts';

declare global {
  interface Window {
    readonly host: Host;
    halomol: { run(script: string): Promise<unknown> };
  }
}

const { host } = window;
const starting = host.startup();
const workspace = new Workspace(document.createElement('canvas'));

const dark = matchMedia('(prefers-color-scheme: dark)');
workspace.isDark.value = dark.matches;
dark.addEventListener('change', () => (workspace.isDark.value = dark.matches));
effect(() => void host.setTheme(workspace.scene.value.settings.theme));

const viewport = new ViewportElement(workspace);
viewport.style.cssText = 'position: fixed; inset: 0';
document.body.append(viewport);
await viewport.updateComplete;

host.onCommand(([script, ...words]) => void perform(workspace, [script, ...words.map(quote)].join(' ')));
host.onDownloadProgress(({ identifier, received, total }) =>
  workspace.downloads.get(identifier)?.fill(total ? received / total : -1),
);

const { files, scripts, samples, preferences, headless } = await starting;
for (const script of preferences) await perform(workspace, script);
if (files.length === 0 && samples.length > 0 && !headless) {
  await openPath(workspace, samples[0].path).catch((error: unknown) => workspace.report(error));
  workspace.placeholder = workspace.scene.peek().models.at(0)?.key;
}
workspace.history.clear();
for (const script of [...files.map((path) => `open ${quote(path)}`), ...scripts]) await perform(workspace, script);
await workspace.engine.finished();

window.halomol = { run: (script) => runScript({ workspace, mayPrompt: false }, script) };
