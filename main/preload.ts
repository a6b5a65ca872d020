import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Reply } from './host.ts';

/** Main passes the contract's names as switches, which keeps its schemas out of the window's start-up. */
function names(kind: 'calls' | 'events'): string[] {
  const prefix = `--host-${kind}=`;
  return process.argv
    .findLast((arg) => arg.startsWith(prefix))!
    .slice(prefix.length)
    .split(',');
}

const host: Record<string, unknown> = { pathForFile: (file: File) => webUtils.getPathForFile(file) };
for (const name of names('calls')) {
  host[name] = async (...args: unknown[]) => {
    const reply: Reply = await ipcRenderer.invoke(name, ...args);
    if ('error' in reply) throw new Error(reply.error);
    return reply.value;
  };
}
for (const name of names('events')) {
  const listeners: ((payload: unknown) => void)[] = [];
  // A file may arrive from the system before the page is listening.
  const early: unknown[] = [];
  ipcRenderer.on(name, (_, payload) => {
    if (listeners.length === 0) early.push(payload);
    for (const listener of listeners) listener(payload);
  });
  host[name] = (listener: (payload: unknown) => void) => {
    listeners.push(listener);
    for (const payload of early.splice(0)) listener(payload);
  };
}
contextBridge.exposeInMainWorld('host', host);
