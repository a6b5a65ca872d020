import { bearing } from './bearing.ts';
import { diamond, fullerene } from './carbon.ts';
import { helix } from './helix.ts';
import { mmp } from './mmp.ts';

/** The first is what the app shows when it starts with no file. */
export const SAMPLES = [
  { title: 'Nanotube bearing', file: 'nanotube-bearing.mmp.gz', text: () => mmp(bearing()) },
  { title: 'Diamond nanocrystal', file: 'diamond-nanocrystal.mmp.gz', text: () => mmp(diamond(6)) },
  { title: 'Buckminsterfullerene', file: 'buckminsterfullerene.mmp.gz', text: () => mmp(fullerene()) },
  { title: 'Alpha helix', file: 'alpha-helix.cif.gz', text: helix },
];
