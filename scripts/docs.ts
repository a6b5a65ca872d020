// Rewrites the parts of the manual that come from the tables of commands and actions.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './root.ts';
import { GENERATED_PAGES, refreshed } from './docs-tables.ts';

for (const page of GENERATED_PAGES) writeFileSync(join(root, page), await refreshed(page));
