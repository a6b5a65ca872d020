import { resolve } from 'node:path';

/** The project's folder. That holds for the bundle too, since `out/` lies as deep as `scripts/`. */
export const root = resolve(import.meta.dirname, '..');
