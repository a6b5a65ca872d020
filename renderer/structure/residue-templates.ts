import { HYDROGEN } from './elements.ts';
import { canCoexist } from './infer-elements.ts';
import { standardResidue } from './residue-kinds.ts';
import { BondKind, ResidueKind, type Structure, type TemplateBond } from './structure.ts';

const PHENYL = 'CB-CG=CD1-CE1=CZ-CE2=CD2-CG';
const PURINE = "C1'-N9-C8=N7-C5=C4-N9 C4-N3=C2-N1 C5-C6";
const PYRIMIDINE = "C1'-N1-C2=O2 C2-N3 C4-C5=C6-N1";

/** Side chains and bases as paths of heavy atoms, with rings in their usual Kekulé form. */
const SIDE_GROUPS: Record<string, string | undefined> = {
  ARG: 'CB-CG-CD-NE-CZ=NH2 CZ-NH1',
  ASN: 'CB-CG=OD1 CG-ND2',
  ASP: 'CB-CG=OD1 CG-OD2',
  CYS: 'CB-SG',
  GLN: 'CB-CG-CD=OE1 CD-NE2',
  GLU: 'CB-CG-CD=OE1 CD-OE2',
  HIS: 'CB-CG=CD2-NE2-CE1=ND1-CG',
  HID: 'CB-CG=CD2-NE2=CE1-ND1-CG',
  ILE: 'CG2-CB-CG1-CD1',
  LEU: 'CB-CG-CD1 CG-CD2',
  LYS: 'CB-CG-CD-CE-NZ',
  MET: 'CB-CG-SD-CE',
  PHE: PHENYL,
  PRO: 'CB-CG-CD-N',
  SER: 'CB-OG',
  THR: 'OG1-CB-CG2',
  TRP: 'CB-CG=CD1-NE1-CE2=CD2-CG CD2-CE3=CZ3-CH2=CZ2-CE2',
  TYR: `${PHENYL} CZ-OH`,
  VAL: 'CG1-CB-CG2',
  A: `${PURINE} N6-C6=N1`,
  G: `${PURINE} N1-C6=O6 C2-N2`,
  I: `${PURINE} N1-C6=O6`,
  C: `${PYRIMIDINE} N3=C4-N4`,
  T: `${PYRIMIDINE} N3-C4=O4 C5-C7`,
  U: `${PYRIMIDINE} N3-C4=O4`,
};

/** With the names that force fields and older entries use for the doubly bonded oxygens. */
const BACKBONES: Record<number, string | undefined> = {
  [ResidueKind.aminoAcid]: 'N-CA-C=O CA-CB C-OXT C=OT1 C=OC1 C=O1',
  [ResidueKind.nucleotide]: "OP1=P-O5'-C5'-C4'-O4'-C1'-C2'-C3'-O3' P-OP2 P=O1P C3'-C4' C2'-O2'",
};
/** A modified residue may use the standard names for other atoms, so less is assumed of it. */
const MODIFIED_BACKBONES: Record<number, string | undefined> = {
  [ResidueKind.aminoAcid]: 'C=O',
  [ResidueKind.nucleotide]: 'P=OP1',
};

function usualBonds(residueName: string, kind: number): TemplateBond[] {
  const standard = standardResidue(residueName);
  const paths = standard ? [BACKBONES[standard.kind], SIDE_GROUPS[standard.name]].join(' ') : MODIFIED_BACKBONES[kind];
  return [...(paths ?? '').matchAll(/([\w']+)([-=])(?=([\w']+))/g)].map(([, first, order, second]) => [
    first,
    second,
    order === '=' ? BondKind.double : BondKind.single,
  ]);
}

/** A residue's atom names are numbered from 1 as slots. */
interface Template {
  readonly slotOfName: Map<number, number>;
  /** Two slots and a kind for each bond. */
  readonly bonds: number[];
  readonly partners: number[][];
}

/** The bonds between heavy atoms that a residue's name implies, by the file's own templates or the standard ones. */
export class ResidueTemplates {
  /** For each atom; 0 where no template speaks of it. */
  private readonly slots: Uint32Array;
  /** By residue name. */
  private readonly templates: (Template | undefined)[] = [];
  private readonly nameIds: Map<string, number>;

  constructor(private readonly structure: Structure) {
    this.slots = new Uint32Array(structure.atoms.count);
    this.nameIds = new Map(structure.atoms.names.map((name, id) => [name, id]));
  }

  /** Must come before `verdict`. */
  forEachBond(visit: (first: number, second: number, kind: number) => void): void {
    const { residues, atoms } = this.structure;
    const { altLoc } = atoms;
    // The last atom in each slot and, for alternate locations, the one before each atom; all counted from the residue's first.
    const latest: number[] = [];
    const earlier: number[] = [];
    for (let residue = 0; residue < residues.count; residue++) {
      const template = (this.templates[residues.name[residue]] ??= this.templateOf(residue));
      const { bonds } = template;
      if (bonds.length === 0 || !this.fillSlots(residue, template, latest, earlier)) continue;
      const start = residues.firstAtom[residue];
      for (let at = 0; at < bonds.length; at += 3) {
        for (let first = latest[bonds[at]]; first >= 0; first = earlier[first]) {
          for (let second = latest[bonds[at + 1]]; second >= 0; second = earlier[second]) {
            if (canCoexist(altLoc[start + first], altLoc[start + second]))
              visit(start + first, start + second, bonds[at + 2]);
          }
        }
      }
    }
  }

  /** Whether two atoms of one residue are bonded; undefined unless its template has both. */
  verdict(first: number, second: number): boolean | undefined {
    const { slots } = this;
    if (slots[first] === 0 || slots[second] === 0) return undefined;
    const { residues, atoms } = this.structure;
    return this.templates[residues.name[atoms.residue[first]]]?.partners[slots[first]].includes(slots[second]);
  }

  /** False where the residue repeats a name, which then says nothing about an atom's place in it. */
  private fillSlots(residue: number, { slotOfName, partners }: Template, latest: number[], earlier: number[]): boolean {
    const { name, element, altLoc } = this.structure.atoms;
    const { firstAtom } = this.structure.residues;
    const start = firstAtom[residue];
    for (let slot = 0; slot < partners.length; slot++) latest[slot] = -1;
    for (let atom = start; atom < firstAtom[residue + 1]; atom++) {
      const slot = element[atom] === HYDROGEN ? 0 : (slotOfName.get(name[atom]) ?? 0);
      earlier[atom - start] = latest[slot];
      if (slot === 0) continue;
      for (let other = latest[slot]; other >= 0; other = earlier[other]) {
        if (!canCoexist(altLoc[atom], altLoc[start + other])) continue;
        this.slots.fill(0, start, atom);
        return false;
      }
      latest[slot] = atom - start;
      this.slots[atom] = slot;
    }
    return true;
  }

  private templateOf(residue: number): Template {
    const { residues, bondTemplates } = this.structure;
    const template: Template = { slotOfName: new Map(), bonds: [], partners: [[]] };
    const { slotOfName, bonds, partners } = template;
    function slotOf(id: number): number {
      const slot = slotOfName.get(id) ?? partners.push([]) - 1;
      slotOfName.set(id, slot);
      return slot;
    }
    const name = residues.names[residues.name[residue]];
    for (const [firstName, secondName, kind] of bondTemplates?.get(name) ?? usualBonds(name, residues.kind[residue])) {
      const [firstId, secondId] = [this.nameIds.get(firstName), this.nameIds.get(secondName)];
      if (firstId === undefined || secondId === undefined || firstId === secondId) continue;
      const [first, second] = [slotOf(firstId), slotOf(secondId)];
      if (partners[first].includes(second)) continue;
      bonds.push(first, second, kind);
      partners[first].push(second);
      partners[second].push(first);
    }
    return template;
  }
}
