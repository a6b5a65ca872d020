import { seededRandom } from '../../bench/models/random.ts';
import { along, times, turned, unit, type Vec } from '../reference/vectors.ts';
import { cylinder, octahedron, type Primitive, type Rgba, rotation, sphere } from './scene.ts';

/** Seeded random parts of scenes. */
export class Dice {
  readonly #random: () => number;

  constructor(seed: number) {
    this.#random = seededRandom(1_000_003 * seed);
  }

  between = (low: number, high: number) => low + (high - low) * this.#random();
  point = (reach: number): Vec => [0, 1, 2].map(() => this.between(-reach, reach)) as never;
  direction = () => unit(this.point(1));
  rotation = () => rotation(this.direction(), this.between(0, 360));
  color = (opacity = 255): Rgba => [...[0, 1, 2].map(() => Math.round(this.between(50, 230))), opacity] as never;

  sphere = (reach = 8) => sphere(this.point(reach), this.between(0.4, 2.4), this.color());

  /** `taper` is the end's radius as a share of the start's. */
  cylinder(taper = 1, reach = 8): Primitive {
    const [start, radius] = [this.point(reach), this.between(0.3, 1.8)];
    const ends = [start, along(start, this.direction(), this.between(0.3, 9))];
    const made = { ...cylinder(ends[0], ends[1], radius, radius * taper), colors: [this.color(), this.color()] };
    return this.#random() < 0.5 ? made : { ...made, radii: made.radii.toReversed() };
  }

  mesh(reach = 8) {
    const [axis, degrees] = [this.direction(), this.between(0, 360)];
    const axes = [0, 1, 2].map((at) => turned([0, 0, 0].with(at, 1) as never, axis, degrees));
    const stretched = axes.map((each) => times(each, this.between(1.5, 4)));
    return octahedron(this.point(reach), stretched, () => this.color());
  }

  /** That many each of spheres, cylinders, truncated cones and pointed cones. */
  solids(count: number, reach = 8): Primitive[] {
    return Array.from({ length: count }, () => [
      this.sphere(reach),
      ...[1, this.between(0.2, 0.8), 0].map((taper) => this.cylinder(taper, reach)),
    ]).flat();
  }

  /** That many cylinders, most of them with a sphere on one end or on both. */
  sticks(count: number, reach = 8): Primitive[] {
    const cylinders = Array.from({ length: count }, (_, index) => this.cylinder(index % 4 ? 1 : 0.6, reach));
    const balls = cylinders.flatMap(({ points, radii, colors }, index) =>
      [0, 1]
        .filter(() => this.#random() < 0.6)
        .map((end): Primitive => ({
          ...sphere(points[end], radii[end] * this.between(0.8, 3), colors[end]),
          on: [index, end],
        })),
    );
    return [...cylinders, ...balls];
  }

  /** Solids and two meshes. */
  everything = (count: number) => [...this.solids(count), ...this.mesh(), ...this.mesh()];
}
