import { formatOf } from '../formats/formats.ts';
import { createModel, type Model, shownAtomCount, withAssembly } from '../scene/model.ts';
import { type Scene, withModel } from '../scene/scene.ts';
import { firstCamera, fitted } from './camera.ts';
import { withCells, withFrame } from './frames.ts';
import { quote } from './parameters.ts';
import { openModelSource, openTrajectorySource } from './sources.ts';
import type { Workspace } from './workspace.ts';

/** The file's name without its extensions, made distinct from the names of open models. */
function modelName(fileName: string, scene: Scene): string {
  const stem = fileName.replace(/(?<=.)\.[^.]+(\.gz)?$/i, '');
  let name = stem;
  for (let count = 2; scene.models.some((model) => model.name === name); count++) name = `${stem}_${count}`;
  return name;
}

function tellOf(workspace: Workspace, model: Model): void {
  const { assemblies } = model.structure;
  const larger = assemblies.filter(({ id }) => shownAtomCount(withAssembly(model, id)) !== model.structure.atoms.count);
  if (larger.length === 0) return;
  workspace.notify({
    kind: 'info',
    text: `${model.name} has ${assemblies.length === 1 ? 'a biological assembly' : `${assemblies.length} biological assemblies`}.`,
    offers: [{ label: `Show assembly ${larger[0].id}`, script: `assembly ${quote(larger[0].id)}` }],
  });
}

const fileNameOf = (path: string): string => path.split(/[/\\]/).at(-1) ?? path;

/** Adds a model, or gives a trajectory to the latest. Reading happens first, so the window stays usable meanwhile. */
export async function openPath(workspace: Workspace, path: string): Promise<void> {
  const label = `Open ${fileNameOf(path)}`;
  if (formatOf(fileNameOf(path))?.trajectory) return openTrajectory(workspace, path, label);
  await workspace.tasks.track(label, async (task) => {
    const { source, structure, warnings } = await openModelSource(
      workspace.workers,
      await window.host.openFile(path),
      task,
    );
    const camera = (scene: Scene) =>
      scene.models.length === 1 ? firstCamera(workspace, scene) : fitted(workspace, scene);
    let opened: Model | undefined;
    await workspace.change({ label, kind: 'view', camera }, async (scene, building) => {
      task.signal.throwIfAborted();
      const kept = {
        ...scene,
        models: scene.models.filter(({ key }) => key !== workspace.placeholder || workspace.isEdited.peek()),
      };
      opened = createModel(modelName(source.name, kept), source, structure, scene.settings.style);
      if (structure.crystal) opened = await withCells(workspace, opened, [1, 1, 1], building);
      return { ...kept, section: kept.models.length > 0 ? kept.section : undefined, models: [...kept.models, opened] };
    });
    for (const text of warnings) workspace.notify({ kind: 'warning', text });
    if (opened) tellOf(workspace, opened);
  });
}

async function openTrajectory(workspace: Workspace, path: string, label: string): Promise<void> {
  await workspace.change({ label, kind: 'view', camera: (scene) => fitted(workspace, scene) }, async (scene, task) => {
    const model = scene.models.findLast(({ key }) => key !== workspace.placeholder);
    if (!model)
      throw new Error(
        `${fileNameOf(path)} holds only positions. Open its topology first: a PDB, GRO or mmCIF file with the same atoms.`,
      );
    const file = await window.host.openFile(path);
    const { source, warnings } = await openTrajectorySource(workspace.workers, file, model.first.atoms.count, task);
    for (const text of warnings) workspace.notify({ kind: 'warning', text });
    return withModel(scene, await withFrame(workspace, { ...model, trajectory: source }, 0, task));
  });
}
