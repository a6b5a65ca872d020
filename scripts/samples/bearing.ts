import type { Design } from './mmp.ts';
import { addTooth, nanotube, substituteBoronNitride } from './nanotube.ts';

/** Three nested tubes, their walls as far apart as the sheets of graphite, with a gear on each end of the shaft. */
export function bearing(): Design {
  const shaft = nanotube(14, 23, ['N']);
  const sleeve = nanotube(23, 11, ['O']);
  const housing = nanotube(32, 5, ['S', 'N']);
  for (const ring of [1, 21])
    for (const [step, rung] of shaft.rings[ring].entries()) if (step % 2 === 0) addTooth(shaft, rung);
  for (const rung of housing.rings[2]) substituteBoronNitride(rung);
  const driven = shaft.rings[0].filter((_, step) => step % 2 === 1).map(([low]) => low);
  const held = housing.rings[2].filter((_, step) => step % 8 === 0).map(([low]) => low);
  return {
    name: 'Nanotube bearing',
    style: 'vdw',
    view: { turn: [8, -42, 16], halfHeight: 21.5 },
    chunks: [
      {
        name: 'Shaft',
        atoms: shaft.atoms,
        jigs: (id) => [
          `rmotor (Rotary motor) (140, 150, 165) 1.00 50.00 (${Math.round(1000 * driven[0].position[0])}, 0, 0) (1000, 0, 0) 6.00 1.20 0.25`,
          `shaft ${driven.map(id).join(' ')}`,
        ],
      },
      { name: 'Sleeve', atoms: sleeve.atoms },
      {
        name: 'Housing',
        atoms: housing.atoms,
        jigs: (id) => [`ground (Anchor) (0, 0, 0) ${held.map(id).join(' ')}`, 'info leaf hidden = True'],
      },
    ],
  };
}
