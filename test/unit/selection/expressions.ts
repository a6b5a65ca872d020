import fc from 'fast-check';
import { ELEMENTS } from '../../../renderer/structure/elements.ts';

const either = (words) => fc.constantFrom(...words.split(' '));

const phrase = (...pieces) =>
  fc
    .tuple(...pieces.map((piece) => (typeof piece === 'string' ? either(piece) : piece)))
    .map((words) => words.join(' '));

const list = (item) => fc.array(item, { minLength: 1, maxLength: 3 }).map((items) => items.join('+'));

function texts(values: string[]) {
  const value = fc.constantFrom(...new Set(values)).map((text) => text || '""');
  const word = value.filter((text) => /^\w+$/.test(text));
  if (!values.some((text) => /^\w+$/.test(text))) return value;
  return list(
    fc.oneof(
      { arbitrary: value, weight: 4 },
      word.map((text) => text.toLowerCase()),
      word.map((text) => `${text[0]}*`),
      word.map((text) => `*${text.at(-1)}`),
      fc.tuple(word, word).map((ends) => ends.join(':')),
    ),
  );
}

function numbers(column, codeOf = () => '') {
  const written = (number) => String(number).replace('-', '\\-');
  const index = fc.noBias(fc.nat(column.length - 1));
  return list(
    fc.oneof(
      index.map((at) => written(column[at]) + codeOf(at)),
      fc
        .tuple(index, either('- :'), fc.nat(40))
        .map(([at, to, span]) => written(column[at]) + to + written(column[at] + span)),
    ),
  );
}

const characters = (codes: Iterable<number>) =>
  [...new Set(codes)].map((code) => (code ? String.fromCharCode(code) : ''));

/** Random expressions, mostly without parentheses, about the values that a structure has. */
export function generateExpressions({ atoms, residues, chains }, count, seed) {
  const operand = fc.oneof(
    either('polymer polymer.protein polymer.nucleic organic inorganic solvent hetatm metals hydro backbone sidechain'),
    either('all none * pol. org. ino. sol. het h. bb. sc. POLYMER bonded m'),
    phrase('name n. NAME', texts(atoms.names)),
    phrase('resn r. resname', texts(residues.names)),
    phrase(
      'resi i. resid',
      numbers(residues.number, (at) => characters([residues.insertionCode[at]])[0]),
    ),
    phrase('chain c.', texts(chains.id)),
    phrase('segi s.', texts(chains.segment)),
    phrase('elem e. symbol', texts([...new Set(atoms.element)].map((index) => ELEMENTS[index].symbol))),
    phrase('alt', texts(characters(atoms.altLoc))),
    phrase('id rank', numbers(atoms.serial)),
    // PyMOL 2.5 drops atoms from `bymolecule` when its operand spans several molecules.
    fc.nat(atoms.count - 1).map((atom) => `(bymolecule rank ${atom})`),
    phrase('b q x y z', '< > =', '0 0.5 1 15 30.5 60'),
  );
  // Coordinates have three decimals, so these distances leave no pair on the edge, where rounding would decide.
  const distance = either('0.5001 1.7001 3.5001 5.0001');
  const { expression } = fc.letrec<{ term: string; expression: string }>((tie) => ({
    term: fc.oneof(
      { maxDepth: 3 },
      { arbitrary: operand, weight: 4 },
      phrase('not ! not byres br. bychain neighbor nbr. bound_to bycalpha', tie('term')),
      tie('expression').map((text) => `(${text})`),
    ),
    expression: fc.oneof(
      { maxDepth: 3 },
      tie('term'),
      { arbitrary: phrase(tie('expression'), 'and or and or & | - +', tie('term')), weight: 3 },
      phrase(tie('expression'), 'within w. beyond near_to', distance, 'of', tie('term')),
      phrase(tie('expression'), 'around expand a. x.', distance),
      phrase(tie('expression'), 'extend xt.', '1 2 5'),
    ),
  }));
  return fc.sample(expression, { numRuns: count, seed, unbiased: true });
}
