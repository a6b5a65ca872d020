import { standardResidue } from './residue-kinds.ts';
import { BondKind, type Bonds, ResidueKind, type Structure, type TemplateBond } from './structure.ts';

const PURINE = 'N7=C8 C4=C5 C2=N3';

/** The double bonds of side chains and bases, with rings in their usual Kekulé form. */
const DOUBLE_BONDS: Record<string, string | undefined> = {
  ARG: 'CZ=NH2',
  ASN: 'CG=OD1',
  ASP: 'CG=OD1',
  GLN: 'CD=OE1',
  GLU: 'CD=OE1',
  HIS: 'CG=CD2 ND1=CE1',
  HID: 'CG=CD2 CE1=NE2',
  PHE: 'CG=CD1 CD2=CE2 CE1=CZ',
  TYR: 'CG=CD1 CD2=CE2 CE1=CZ',
  TRP: 'CG=CD1 CD2=CE2 CE3=CZ3 CZ2=CH2',
  A: `${PURINE} C6=N1`,
  G: `${PURINE} C6=O6`,
  I: `${PURINE} C6=O6`,
  C: 'C2=O2 N3=C4 C5=C6',
  T: 'C2=O2 C4=O4 C5=C6',
  U: 'C2=O2 C4=O4 C5=C6',
};

const BACKBONES: Record<number, string | undefined> = {
  [ResidueKind.aminoAcid]: 'C=O C=OT1 C=OC1 C=O1',
  [ResidueKind.nucleotide]: 'P=OP1 P=O1P',
};

function standardBonds(residueName: string, kind: number): TemplateBond[] {
  const standard = standardResidue(residueName);
  const pairs = [BACKBONES[standard?.kind ?? kind], standard && DOUBLE_BONDS[standard.name]].join(' ');
  return [...pairs.matchAll(/(\w+)=(\w+)/g)].map(([, first, second]) => [first, second, BondKind.double]);
}

/** Raises the order of single bonds within residues, from the file's templates or else those of standard residues. */
export function assignBondOrders({ atoms, residues, bondTemplates }: Structure, bonds: Bonds): void {
  const nameCount = atoms.names.length;
  const nameIds = new Map(atoms.names.map((name, id) => [name, id]));
  const templates: (Map<number, number> | undefined)[] = [];

  function template(residue: number): Map<number, number> {
    const name = residues.names[residues.name[residue]];
    const kinds = new Map<number, number>();
    for (const [first, second, kind] of bondTemplates?.get(name) ?? standardBonds(name, residues.kind[residue])) {
      const [a, b] = [nameIds.get(first), nameIds.get(second)];
      if (a !== undefined && b !== undefined) kinds.set(a * nameCount + b, kind).set(b * nameCount + a, kind);
    }
    return kinds;
  }

  const inTemplate = new Uint8Array(nameCount);
  for (let residue = 0; residue < residues.count; residue++) {
    if (templates[residues.name[residue]]) continue;
    const kinds = (templates[residues.name[residue]] = template(residue));
    for (const key of kinds.keys()) inTemplate[key % nameCount] = 1;
  }
  for (let bond = 0; bond < bonds.count; bond++) {
    const first = bonds.atoms[2 * bond];
    const second = bonds.atoms[2 * bond + 1];
    if (!inTemplate[atoms.name[first]] || !inTemplate[atoms.name[second]]) continue;
    const residue = atoms.residue[first];
    if (residue !== atoms.residue[second] || bonds.kind[bond] !== BondKind.single) continue;
    const key = atoms.name[first] * nameCount + atoms.name[second];
    bonds.kind[bond] = templates[residues.name[residue]]?.get(key) ?? BondKind.single;
  }
}
