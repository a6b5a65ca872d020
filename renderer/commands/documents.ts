import { writing } from './output.ts';
import { fileNameOf } from './paths.ts';
import type { ArchiveJobs } from './scene-file/archive.worker.ts';
import { type Links, packScene } from './scene-file/pack.ts';
import { Unpacker } from './scene-file/unpack.ts';
import type { Task } from './tasks.ts';
import { JobRunner } from './workers.ts';
import type { Workspace } from './workspace.ts';

/** Gives the file's full path. With `links`, it is a recovery copy. */
export function writeScene(workspace: Workspace, given: string, task: Pick<Task, 'gauge' | 'signal'>, links?: Links) {
  const [scene, camera] = [workspace.scene.peek(), workspace.camera.peek()];
  const document = links && workspace.document.peek().path;
  return writing(given, async (sink, path) => {
    using archiver = new JobRunner<ArchiveJobs>('archive');
    const { contents, models } = packScene(scene, camera, path, links);
    await archiver.run((jobs) => jobs.save({ ...contents, document }, models, sink, task.gauge), task.signal);
  });
}

export const saveScene = (workspace: Workspace, given: string): Promise<void> =>
  workspace.inTurn(`Save ${fileNameOf(given)}`, async (task) => {
    const path = await writeScene(workspace, given, task);
    void window.host.addRecentFile(path);
    workspace.placeholder = undefined;
    workspace.document.value = { path, revision: workspace.revision.peek() };
  });

async function readArchive(given: string, { gauge, signal }: Task) {
  using archiver = new JobRunner<ArchiveJobs>('archive');
  const file = await window.host.openFile(given);
  try {
    return { path: file.path, ...(await archiver.run((jobs) => jobs.read(file, gauge), signal)) };
  } finally {
    void window.host.closeFile(file.url);
  }
}

/** Replaces the scene, in one step that can be undone. */
export const openScene = (workspace: Workspace, given: string, label: string, isRecovery = false): Promise<void> =>
  workspace.tasks.track(label, async (task) => {
    const { path, manifest, models } = await readArchive(given, task);
    const unpacker = new Unpacker(workspace, path, isRecovery, task);
    const scene = await unpacker.scene(manifest, models);
    const document = () => (isRecovery ? { path: manifest.document, isEdited: true } : { path });
    let wasEdited = false;
    await workspace.change(
      { label, camera: () => manifest.camera, document },
      ({ settings: { theme, level } }, building) => {
        task.signal.throwIfAborted();
        task.signal.addEventListener('abort', () => building.cancel());
        workspace.isPlaying.value = false;
        wasEdited = workspace.isEdited.peek();
        return { ...scene, settings: { ...scene.settings, theme, level } };
      },
    );
    if (wasEdited) {
      const text = 'The scene that this one replaced had unsaved changes.';
      workspace.notify({ kind: 'info', text, offers: [{ label: 'Go back to it', script: 'undo' }] });
    }
    for (const notice of unpacker.notices) workspace.notify(notice);
  });
