import { formatOf } from '../formats/formats.ts';

export const fileNameOf = (path: string): string => path.split(/[/\\]/).at(-1) ?? path;

/** With its last separator. */
export const folderOf = (path: string): string => path.slice(0, path.length - fileNameOf(path).length);

/** With the dot, and with `.gz` if it follows. */
export const extensionOf = (path: string): string => /\.\w+(\.gz)?$/i.exec(path)?.[0] ?? '';

/** A trajectory goes to the latest model, so each is put after its namesake, or else after some model. */
export function inOpeningOrder(paths: readonly string[]): string[] {
  const isModel = (path: string) => !formatOf(fileNameOf(path))?.trajectory;
  const stemOf = (path: string) => path.slice(0, path.length - extensionOf(path).length);
  const ranks = paths.map((path, at) => {
    if (isModel(path)) return at;
    const namesake = paths.findIndex((other) => isModel(other) && stemOf(other) === stemOf(path));
    return (namesake >= 0 ? namesake : Math.max(at, paths.findIndex(isModel))) + 0.5;
  });
  return [...paths.keys()].sort((a, b) => ranks[a] - ranks[b]).map((at) => paths[at]);
}

/** How a scene file names another: relatively if that lies in its folder, so that the two can be moved together. */
export function linkFrom(scenePath: string, path: string): string {
  const folder = folderOf(scenePath);
  return path.startsWith(folder) ? path.slice(folder.length).replaceAll(folder.at(-1)!, '/') : path;
}
