import { describeMeasurement, isSameMeasurement, liveMeasurement, measurementOf } from '../../scene/measurements.ts';
import { command } from '../command.ts';
import { expression, integer, optional } from '../parameters.ts';
import { resolve } from '../selecting.ts';

export const ANNOTATION_COMMANDS = [
  command(
    'measure',
    [optional(expression)],
    'Keep the distance, angle or dihedral of two, three or four atoms; by default, the selection. Gives its value.',
    async ({ workspace }, text) => {
      let value = 0;
      await workspace.change({ label: 'Measure' }, async (scene, { signal }) => {
        const measurement =
          text === undefined || text === 'sele'
            ? liveMeasurement(scene)
            : measurementOf(scene, await resolve(workspace, scene, text, signal));
        if (!measurement)
          throw new Error('Measuring takes two atoms for a distance, three for an angle or four for a dihedral.');
        ({ value } = describeMeasurement(scene, measurement));
        const isKept = scene.measurements.some((other) => isSameMeasurement(other, measurement));
        return isKept ? scene : { ...scene, measurements: [...scene.measurements, measurement] };
      });
      return value;
    },
  ),

  command(
    'unmeasure',
    [optional(integer('N', 1, 1e9))],
    'Drop that measurement, counting from 1, or all of them.',
    ({ workspace }, number) =>
      workspace.change({ label: 'Remove Measurement' }, (scene) => {
        const { measurements } = scene;
        if (number === undefined) return measurements.length === 0 ? scene : { ...scene, measurements: [] };
        if (number > measurements.length) throw new Error(`There is no measurement ${number}.`);
        return { ...scene, measurements: measurements.toSpliced(number - 1, 1) };
      }),
  ),
];
