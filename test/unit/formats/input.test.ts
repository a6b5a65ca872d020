import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { formatOf } from '../../../renderer/formats/formats.ts';
import { numberFromText } from '../../../renderer/formats/numbers.ts';
import { openModelFile } from '../../../renderer/formats/open.ts';
import { summarize } from '../../../renderer/formats/summary.ts';
import { assertOpensOrRefuses, damage, edits } from './damage.ts';
import { SAMPLES, waterFile } from './samples.ts';
import { assertClose, assertRefused, open, read, sourceOf } from './support.ts';

const SAVED_AS = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  'CRLF converted twice': (text) => text.replaceAll('\n', '\r\r\n'),
  'a byte-order mark': (text) => `\uFEFF${text}`,
  'no last line end': (text) => text.trimEnd(),
  'blank lines at the end': (text) => `${text}\n \n\n`,
  'UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  gzip: (text) => gzipSync(text),
  'several gzip members': (text) => Buffer.concat([gzipSync(text.slice(0, 99)), gzipSync(text.slice(99))]),
};

describe('files as they are saved', () => {
  for (const [form, save] of Object.entries(SAVED_AS)) {
    it(`reads ${form} as it does a clean file, however the bytes arrive`, async () => {
      for (const [name, text] of Object.entries(SAMPLES).filter(([, contents]) => typeof contents === 'string')) {
        const clean = await summarize(await open(name, text));
        for (const size of [7, 65536])
          assert.deepEqual(await summarize(await open(name, save(text), size)), clean, name);
      }
    });
  }

  it('reads a title that is not UTF-8', async () => {
    assert.equal((await read('a.xyz', Buffer.from('1\n2 Å\nC 0 0 0\n', 'latin1'))).title, '2 Å');
  });

  it('knows the usual extensions in any case', () => {
    const names = ['A.PDB', 'a.ent.GZ', 'a.pdb12', 'a.b.mmcif', 'a.SD', 'a.xtc', 'a.gz', 'pdb'];
    assert.deepEqual(
      names.map((name) => formatOf(name)?.id),
      ['pdb', 'pdb', 'pdb', 'mmcif', 'sdf', 'xtc', undefined, undefined],
    );
  });

  it('reports progress that rises to 1', async () => {
    const seen = [];
    await openModelFile(sourceOf('a.xyz', waterFile('xyz', 200), 999), (fraction) => seen.push(fraction));
    assert.ok(seen.length > 5 && seen.every((fraction, index) => index === 0 || fraction > seen[index - 1]));
    assert.ok(seen.at(-1) > 0.99);
  });
});

describe('numbers', () => {
  it('agree with the language on any way of writing one', () => {
    const anyNumber = fc.double({ min: -1e9, max: 1e9, noNaN: true });
    fc.assert(
      fc.property(anyNumber, fc.nat(12), (value, digits) => {
        for (const text of [value.toFixed(digits), ` ${value.toExponential(digits)} `]) {
          assertClose([numberFromText(text)], [Number(text)], 1e-15 * Math.abs(value) + 1e-290);
        }
      }),
      { seed: 4, numRuns: 500 },
    );
    assert.deepEqual(
      ['+.5', '2.', '1,5', '1.5D+1', '2*^-1', '0.25(12)'].map(numberFromText),
      [0.5, 2, 1.5, 15, 0.2, 0.25],
    );
  });

  it('are never made of rubbish', () => {
    for (const text of ['', ' ', '.', '-', '1.2.3', '1 2', '1-2', '1e', 'e1', '12x', 'NaN', '1e999', '(1)', '1)']) {
      assert.ok(Number.isNaN(numberFromText(text)), text);
    }
  });
});

describe('bad input', () => {
  const packed = gzipSync(waterFile('pdb', 1));
  const CASES = [
    ['a.pdb', '', null, /^a\.pdb: the file is empty$/],
    ['a.doc', 'x', null, /extension/],
    ['a.pdb', 'REMARK nothing\n', null, /no atoms/],
    ['a.cif', 'data_x\n_cell.length_a 1\n', null, /no atoms/],
    ['a.sdf', new Uint8Array(99), null, /binary/],
    ['a.pdb', 'PK\x03\x04', null, /unpack/],
    ['a.xtc', SAMPLES['run.xtc'], null, /open its model first/],
    ['a.pdb.gz', packed.subarray(0, 40), null, /gzip data is cut short/],
    ['a.pdb.gz', packed.map((byte, at) => (at === packed.length - 6 ? ~byte : byte)), null, /gzip data is damaged/],
    ['a.bcif', SAMPLES['zinc.bcif'].subarray(0, 200), null, /damaged or cut short/],
    ['a.xyz', '2\n\nC 0 0 0\nC 0 nan 0\n', 4, /^a\.xyz, line 4: the y coordinate is "nan", not a number$/],
    ['a.xyz', '3\n\nC 0 0 0\n', 3, /ends after 1 of 3 atoms/],
    ['a.xyz', '1\n\nC 0 0 0\nC 1 1 1\n', 4, /more atoms than declared/],
    ['a.xyz', '1\n\nC 0 0 1e30\n', 3, /from the origin/],
    ['a.xyz', '9999999999\n\nC 0 0 0\n', 1, /past the limit of 100,000,000/],
    ['a.xyz', `1\n${'x'.repeat(2 ** 24 + 2 ** 17)}`, 2, /longer than the limit/],
    ['a.gro', waterFile('gro', 1).replace(' 3\n', ' 2\n'), 5, /box should be here/],
    ['a.pdb', waterFile('pdb', 1).replace('   1.957', '********'), 3, /coordinate|told apart/],
    ['a.pdb', waterFile('pdb', 1).replace('ATOM      2', '\x1b[1mATOM      2'), 3, /garbled/],
    ['a.pdb', waterFile('pdb', 1).replace('HW1 ', 'HW1\u00a0'), 3, /no-break space/],
    ['a.sdf', waterFile('sdf', 1).replace('  1  3  1', '  1  4  1'), 9, /atom 4/],
    ['a.sdf', waterFile('sdf', 1).replace('  3  2', '  3  1'), 9, /more bonds/],
    ['a.mol2', waterFile('mol2', 1).replace('3 2\n', '4 2\n'), 12, /4 atoms and 2 bonds are declared/],
    ['a.cif', waterFile('cif', 1).slice(0, -5), 13, /middle of a row/],
    ['a.cif', waterFile('cif', 1).replace('1.957', '?'), 12, /x coordinate/],
    ['a.mmp', 'atom 1 (6) (0, 0, 12', 1, /incomplete/],
  ];
  for (const [name, contents, line, cause] of CASES) {
    it(`${name}: ${cause.source}`, () => assertRefused(open(name, contents), line, cause));
  }

  it('refuses gzip data of two members wherever it is cut', async () => {
    const text = waterFile('xyz', 1);
    const [first, second] = [text.slice(0, 20), text.slice(20)].map((part) => gzipSync(part));
    for (let end = 1; end < second.length; end++) {
      const opening = open('a.xyz.gz', Buffer.concat([first, second.subarray(0, end)]));
      await assertRefused(opening, null, /gzip data is cut short/);
    }
  });

  it('allocates for the atoms that are there, not for those declared', async () => {
    const before = process.memoryUsage().arrayBuffers;
    await assertRefused(open('a.xyz', '99000000\n\nC 0 0 0\n'), 3, /ends after 1 of/);
    assert.ok(process.memoryUsage().arrayBuffers - before < 1e7);
  });

  it("passes on the source's own failure", async () => {
    const stream = () => new ReadableStream({ pull: (controller) => controller.error(new Error('unplugged')) });
    await assert.rejects(openModelFile({ name: 'a.pdb', size: 9, stream }), /unplugged/);
  });

  for (const [name, contents] of Object.entries(SAMPLES)) {
    it(`${name}, however damaged, opens soundly or is refused`, () =>
      fc.assert(
        fc.asyncProperty(edits, (list) => assertOpensOrRefuses(name, damage(contents, list))),
        { seed: 5, numRuns: 80 },
      ));
  }
});
