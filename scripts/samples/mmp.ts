import { quat, type ReadonlyVec3 } from 'gl-matrix';
import { ATOMIC_NUMBER, type Atom } from './molecule.ts';

export interface Chunk {
  readonly name: string;
  readonly atoms: readonly Atom[];
  readonly color?: ReadonlyVec3;
  /** The records of the jigs that hold this chunk, given the file's number for each of its atoms. */
  jigs?(id: (atom: Atom) => number): string[];
}

export interface Design {
  readonly name: string;
  /** NanoEngineer's words for space-filling, and for ball and stick. */
  readonly style: 'vdw' | 'cpk';
  /** Degrees about x, y and z, and half the height of the view. It looks at the origin. */
  readonly view: { readonly turn: ReadonlyVec3; readonly halfHeight: number };
  readonly chunks: Iterable<Chunk>;
}

const thousandths = (vector: ReadonlyVec3) => `(${Array.from(vector, (value) => Math.round(1000 * value)).join(', ')})`;

function bondRecords({ bonds }: Atom, ids: ReadonlyMap<Atom, number>): string[] {
  return [1, 2].flatMap((order) => {
    const earlier = [...bonds].filter(([other, own]) => own === order && ids.has(other));
    return earlier.length > 0 ? `bond${order} ${earlier.map(([other]) => ids.get(other)).join(' ')}` : [];
  });
}

/** The text of a NanoEngineer file, in pieces. Bonds stay within a chunk. */
export function* mmp({ name, style, view, chunks }: Design): Generator<string> {
  const [x, y, z, w] = quat.fromEuler([0, 0, 0, 1], view.turn[0], view.turn[1], view.turn[2]);
  const camera = `(${[w, x, y, z].map((part) => part.toFixed(6)).join(', ')}) (${view.halfHeight.toFixed(1)}) (0.0, 0.0, 0.0) (1.0)`;
  yield 'mmpformat 050920 required; 060421 preferred\nkelvin 300\n';
  yield `group (View Data)\ncsys (HomeView) ${camera}\ncsys (LastView) ${camera}\negroup (View Data)\n`;
  yield `group (${name})\ninfo opengroup open = True\n`;
  let count = 0;
  for (const chunk of chunks) {
    const ids = new Map<Atom, number>();
    const lines = [`mol (${chunk.name}) ${style}`];
    for (const atom of chunk.atoms) {
      ids.set(atom, ++count);
      lines.push(`atom ${count} (${ATOMIC_NUMBER[atom.element]}) ${thousandths(atom.position)} def`);
      lines.push(...bondRecords(atom, ids));
    }
    if (chunk.color) lines.push(`info chunk color = ${Array.from(chunk.color).join(' ')}`);
    yield [...lines, ...(chunk.jigs?.((atom) => ids.get(atom)!) ?? []), ''].join('\n');
  }
  yield `egroup (${name})\nend1\ngroup (Clipboard)\negroup (Clipboard)\nend molecular machine part ${name}\n`;
}
