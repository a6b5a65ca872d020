import { vec3 } from 'gl-matrix';

export interface PeptideAtom {
  readonly name: string;
  readonly position: vec3;
  /** The bonded atom that it was placed from. */
  readonly parent?: PeptideAtom;
}

export interface PeptideResidue {
  readonly name: string;
  /** N, CA, C and O, then the side chain. */
  readonly atoms: readonly PeptideAtom[];
}

export type Torsions = readonly [phi: number, psi: number];

const BENZYL =
  'CG CB 1.5 114 -65, CD1 CG 1.39 120 95, CD2 CG 1.39 120 -85, CE1 CD1 1.39 120 180, CE2 CD2 1.39 120 180, CZ CE1 1.39 120 0';

/** Beyond CB, in a common rotamer: each atom, its parent, and the length, angle and torsion that lead to it. */
const SIDE_CHAINS: Record<string, string> = {
  ARG: 'CG CB 1.52 114 -67, CD CG 1.52 111 180, NE CD 1.46 112 180, CZ NE 1.33 124 180, NH1 CZ 1.33 120 0, NH2 CZ 1.33 120 180',
  ASN: 'CG CB 1.52 113 -70, OD1 CG 1.23 121 -25, ND2 CG 1.33 116 155',
  ASP: 'CG CB 1.52 113 -70, OD1 CG 1.25 119 -15, OD2 CG 1.25 118 165',
  CYS: 'SG CB 1.81 114 -65',
  GLN: 'CG CB 1.52 114 -67, CD CG 1.52 113 180, OE1 CD 1.23 121 -25, NE2 CD 1.33 116 155',
  GLU: 'CG CB 1.52 114 -67, CD CG 1.52 113 180, OE1 CD 1.25 119 -10, OE2 CD 1.25 118 170',
  HIS: 'CG CB 1.5 114 -65, ND1 CG 1.38 123 -70, CD2 CG 1.36 131 110, CE1 ND1 1.32 109 180, NE2 CD2 1.37 107 180',
  ILE: 'CG1 CB 1.53 110 -65, CG2 CB 1.53 111 172, CD1 CG1 1.52 114 170',
  LEU: 'CG CB 1.53 116 -65, CD1 CG 1.52 111 175, CD2 CG 1.52 111 -63',
  LYS: 'CG CB 1.52 114 -67, CD CG 1.52 111 180, CE CD 1.52 111 180, NZ CE 1.49 112 180',
  MET: 'CG CB 1.52 114 -67, SD CG 1.81 113 180, CE SD 1.79 101 75',
  PHE: BENZYL,
  PRO: 'CG CB 1.5 104 10, CD CG 1.51 105 -15',
  SER: 'OG CB 1.42 111 -65',
  THR: 'OG1 CB 1.43 109 -60, CG2 CB 1.53 111 180',
  TRP: 'CG CB 1.5 114 -65, CD1 CG 1.37 127 95, CD2 CG 1.43 127 -85, NE1 CD1 1.38 110 180, CE2 CD2 1.41 107 180, CE3 CD2 1.4 134 0, CZ2 CE2 1.4 122 180, CZ3 CE3 1.39 119 180, CH2 CZ2 1.37 118 0',
  TYR: `${BENZYL}, OH CZ 1.38 120 180`,
  VAL: 'CG1 CB 1.53 111 175, CG2 CB 1.53 110 -62',
};

const RADIANS = Math.PI / 180;

function place(name: string, parent: PeptideAtom, length: number, angle: number, torsion: number): PeptideAtom {
  const [c, b, a] = [parent.position, parent.parent!.position, parent.parent!.parent!.position];
  const along = vec3.sub([0, 0, 0], c, b);
  vec3.normalize(along, along);
  const normal = vec3.sub([0, 0, 0], b, a);
  vec3.normalize(normal, vec3.cross(normal, normal, along));
  const across = vec3.cross([0, 0, 0], normal, along);
  const reach = length * Math.sin(angle * RADIANS);
  const position = vec3.scaleAndAdd([0, 0, 0], c, along, -length * Math.cos(angle * RADIANS));
  vec3.scaleAndAdd(position, position, across, reach * Math.cos(torsion * RADIANS));
  vec3.scaleAndAdd(position, position, normal, reach * Math.sin(torsion * RADIANS));
  return { name, position, parent };
}

/** What a chain grows from: stand-ins for the backbone of a residue before the first. */
export function chainStart([x, y, z]: vec3): PeptideResidue {
  const n = { name: 'N', position: [x, y, z] as vec3 };
  const ca = { name: 'CA', position: [x + 1.46, y, z] as vec3, parent: n };
  const c = { name: 'C', position: [x + 2, y + 1.42, z] as vec3, parent: ca };
  return { name: 'GLY', atoms: [n, ca, c, place('O', c, 1.23, 120.5, 0)] };
}

function oppositeOxygen({ atoms: [, ca, c, o] }: PeptideResidue, name: string, length: number): PeptideAtom {
  return { ...place(name, { ...c, parent: { ...ca, parent: o } }, length, 116.5, 180), parent: c };
}

export const carboxylateOxygen = (last: PeptideResidue): PeptideAtom => oppositeOxygen(last, 'OXT', 1.27);

/** The heavy atoms of the L-amino acid that follows `previous` through a trans peptide bond. */
export function nextResidue(previous: PeptideResidue, name: string, [phi, psi]: Torsions): PeptideResidue {
  const n = oppositeOxygen(previous, 'N', 1.33);
  const ca = place('CA', n, 1.46, 121.7, 180);
  const c = place('C', ca, 1.52, 111, phi);
  const atoms = [n, ca, c, place('O', c, 1.23, 120.5, psi + 180)];
  if (name !== 'GLY') atoms.push(place('CB', ca, 1.53, name === 'PRO' ? 103 : 110.5, phi - 122));
  for (const entry of SIDE_CHAINS[name]?.split(', ') ?? []) {
    const [atom, parent, length, angle, torsion] = entry.split(' ');
    atoms.push(
      place(
        atom,
        atoms.find((other) => other.name === parent)!,
        +length,
        +angle,
        +torsion,
      ),
    );
  }
  return { name, atoms };
}
