import { mat3, quat, vec3 } from 'gl-matrix';
import { chainId, cifLoop, mmcif, type CifChain } from '../../../scripts/samples/mmcif.ts';
import { CELL_EDGE, proteinCell, VOLUME_PER_ATOM } from './protein-cell.ts';

export interface Shape {
  readonly title: string;
  /** The shape lies within this distance of the origin. */
  readonly reach: number;
  /** The residues that score lowest are kept. Those above 1.3 are never considered. */
  score(point: vec3): number;
}

interface ChainCopy {
  readonly template: number;
  readonly shift: vec3;
  /** How many atoms are kept of each residue. */
  readonly kept: Uint8Array;
}

/** Turns the cell so that no row of its repeats lies along an axis of the view. */
const TILT = mat3.fromQuat(mat3.create(), quat.fromEuler(quat.create(), 23, 37, 11));

const placed = (position: vec3, shift: vec3, out: vec3 = [0, 0, 0]) =>
  vec3.transformMat3(out, vec3.add(out, position, shift), TILT);

/** Cuts exactly `atoms` atoms, in whole residues but for one, out of endlessly repeated protein. */
function carve(atoms: number, shape: Shape): ChainCopy[] {
  const cell = proteinCell();
  const span = Math.ceil(shape.reach / CELL_EDGE) + 1;
  const copies: ChainCopy[] = [];
  const candidates: { score: number; copy: ChainCopy; residue: number }[] = [];
  const point = vec3.create();
  for (let x = -span; x <= span; x++)
    for (let y = -span; y <= span; y++)
      for (let z = -span; z <= span; z++)
        for (const [template, chain] of cell.entries()) {
          const copy = {
            template,
            shift: vec3.scale([0, 0, 0], [x, y, z], CELL_EDGE),
            kept: new Uint8Array(chain.length),
          };
          const before = candidates.length;
          for (let residue = 0; residue < chain.length; residue++) {
            const score = shape.score(placed(chain[residue].atoms[1].position, copy.shift, point));
            if (score < 1.3) candidates.push({ score, copy, residue });
          }
          if (candidates.length > before) copies.push(copy);
        }
  let left = atoms;
  for (const { copy, residue } of candidates.toSorted((a, b) => a.score - b.score))
    left -= copy.kept[residue] = Math.min(left, cell[copy.template][residue].atoms.length);
  return copies.filter((copy) => copy.kept.some(Boolean));
}

function helixRecords(copies: readonly ChainCopy[]): string {
  const rows: string[] = [];
  for (const [index, { template, kept }] of copies.entries()) {
    const chain = proteinCell()[template];
    const end = (at: number) => `${chain[at].name} ${chainId(index)} ${at + 1} ? ${chainId(index)} ${at + 1}`;
    for (let at = 0, start = 0; at <= chain.length; at++) {
      if (kept[at] && chain[at].helix) continue;
      if (at - start >= 4) rows.push(`HELX_P HELX_P${rows.length + 1} ${end(start)} ${end(at - 1)} 1`);
      start = at + 1;
    }
  }
  const columns = (end: string) =>
    `${end}_label_comp_id ${end}_label_asym_id ${end}_label_seq_id pdbx_${end}_PDB_ins_code ${end}_auth_asym_id ${end}_auth_seq_id`;
  return rows.length > 0
    ? cifLoop('struct_conf', `conf_type_id id ${columns('beg')} ${columns('end')} pdbx_PDB_helix_class`, rows)
    : '';
}

function* cifChains(copies: readonly ChainCopy[]): Generator<CifChain> {
  for (const { template, shift, kept } of copies) {
    const residues = proteinCell()[template].map(({ name, atoms }, at) => ({
      name,
      number: at + 1,
      atoms: atoms
        .slice(0, kept[at])
        .map((atom) => ({ name: atom.name, element: atom.name[0], position: placed(atom.position, shift) })),
    }));
    yield { entity: template + 1, residues };
  }
}

/** Protein of the given shape, as mmCIF. `categories` is given the chain ids, and returns more to put in the header. */
export function protein(atoms: number, shape: Shape, categories = (_ids: string[]) => ''): Iterable<string> {
  const copies = carve(atoms, shape);
  const header = helixRecords(copies) + categories(copies.map((_, index) => chainId(index)));
  const cell = proteinCell();
  const residueNames = cell.flat().map(({ name }) => name);
  return mmcif(
    { title: shape.title, type: 'polymer', residueNames, entities: cell.length, categories: header },
    cifChains(copies),
  );
}

export function ball(atoms: number): Shape {
  const radius = Math.cbrt((3 * atoms * VOLUME_PER_ATOM) / (4 * Math.PI));
  return { title: 'Generated ball of protein', reach: radius, score: (point) => vec3.length(point) / radius };
}

/** About as thick as a virus's shell, unless there are too few atoms to leave a hollow. */
export function shell(atoms: number): Shape {
  const thickness = Math.min(30, ball(atoms).reach / 3);
  const radius = Math.sqrt((atoms * VOLUME_PER_ATOM) / (4 * Math.PI * thickness));
  const score = (point: vec3) => (2 * Math.abs(vec3.length(point) - radius)) / thickness;
  return { title: 'Generated hollow capsid', reach: radius + thickness, score };
}

/** A square as thick as a lipid bilayer, in the xy plane. */
export function slab(atoms: number): Shape {
  const thickness = Math.min(40, ball(atoms).reach / 2);
  const side = Math.sqrt((atoms * VOLUME_PER_ATOM) / thickness);
  const score = (point: vec3) =>
    2 * Math.max(Math.abs(point[0]) / side, Math.abs(point[1]) / side, Math.abs(point[2]) / thickness);
  return { title: 'Generated flat membrane', reach: 0.75 * side, score };
}
