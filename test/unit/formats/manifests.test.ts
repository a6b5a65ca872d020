import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openModelFile, openTrajectory } from '../../../renderer/formats/open.ts';
import { summarize } from '../../../renderer/formats/summary.ts';
import { assertClose, assertRefused, CORPUS, fileSource, hasCorpus, TRAPS } from './support.ts';

function checkManifest(folder, manifest) {
  for (const { file, format, topology, expect, error } of JSON.parse(readFileSync(join(folder, manifest), 'utf8'))) {
    it(file, async function () {
      this.timeout(30_000);
      const opening = openModelFile(fileSource(join(folder, topology ?? file)));
      if (error) return assertRefused(opening, error.line, new RegExp(`^${file}`));
      const model = await opening;
      const trajectory =
        topology && (await openTrajectory(fileSource(join(folder, file)), model.structure.atoms.count));
      const summary = await summarize(model, trajectory);
      if (format && !topology) assert.equal(summary.format, format);
      assert.equal(summary.warnings, undefined);
      for (const [field, value] of Object.entries(expect)) {
        if (/centroid/i.test(field)) assertClose(summary[field], value, format === 'mmp' ? 0.001 : 0.002);
        else assert.deepEqual({ [field]: summary[field] }, { [field]: value });
      }
    });
  }
}

describe('files with known traps', () => checkManifest(TRAPS, 'manifest.json'));

describe('the corpus', () => {
  if (!hasCorpus) return void it.skip('needs ../shared/corpus');
  checkManifest(CORPUS, 'manifest.json');
  checkManifest(CORPUS, 'mmp/manifest.json');
});
