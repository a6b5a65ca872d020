import assert from 'node:assert/strict';
import { assertClose, assertRefused, open, symbols } from './support.ts';

describe('XYZ with commas', () => {
  const forms = {
    'between fields': '2\nCO\nC,0,0,0\nO,1.125,-0.5,2\n',
    'and blanks between fields': '2\nCO\nC, 0, 0, 0\nO, 1.125, -0.5, 2\n',
    'between the numbers only': '2\nCO\nC 0.0,0.0,0.0\nO 1.125,-0.5,2.0\n',
    'that pad rows as a spreadsheet does': '2,,,\nCO,,,\nC,0,0,0\n,,,\nO,1.125,-0.5,2\n,,,\n',
    'for decimals': '2\nCO\nC 0,0 0,0 0,0\nO 1,125 -0,5 2,0\n',
    'for decimals, and semicolons between fields': '2;;;\nCO;;;\nC;0;0;0\nO;1,125;-0,5;2\n',
  };
  for (const [form, text] of Object.entries(forms)) {
    it(`reads them ${form}`, async () => {
      const file = await open('a.xyz', text + text);
      assert.deepEqual([file.frameCount, file.structure.title, symbols(file.structure)], [2, 'CO', 'C O']);
      for (const frame of [0, 1]) assertClose((await file.readFrame(frame)).positions, [0, 0, 0, 1.125, -0.5, 2], 0);
    });
  }

  it('refuses them where they do both jobs', () =>
    assertRefused(open('a.xyz', '2\nCO\nC,0,0,0\nO,1,125,-0,5,2\n'), 4, /use decimal points/));
});
