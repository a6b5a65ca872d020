import { vec3, type ReadonlyVec3 } from 'gl-matrix';
import type { MeshBuilder } from '../mesh-builder.ts';
import { PROFILE_STRIDE, type Profile } from './detail.ts';
import { reject, vector } from './vectors.ts';

export type End = 'flat' | 'round';

/** How much of its last heading the width keeps, which carries it through places where the wanted one is unclear. */
const INERTIA = 0.05;

/** Draws closed tubes ring by ring. Set the fields that place a ring, then call `begin`, `extend` or `end`. */
export class Sweep {
  readonly center = vector();
  readonly tangent = vector();
  halfWidth = 0.5;
  halfThickness = 0.5;
  /** The growth of the half-width for each ångström along the tube. */
  flare = 0.5;
  atom = 0;
  private readonly side = vector();
  private readonly up = vector();
  private profile: Profile = new Float64Array();
  private sides = 0;
  private lastRing = 0;

  constructor(readonly mesh: MeshBuilder) {}

  /** Turns the width toward `wanted`, or with none, twists as little as possible. Call it once `tangent` is set. */
  orient(wanted?: ReadonlyVec3): void {
    const { side, tangent } = this;
    vec3.normalize(tangent, tangent);
    if (wanted) vec3.scaleAndAdd(side, wanted, side, INERTIA);
    if (vec3.squaredLength(reject(side, tangent)) < 1e-6)
      reject(Math.abs(tangent[0]) < 0.7 ? vec3.set(side, 1, 0, 0) : vec3.set(side, 0, 1, 0), tangent);
    vec3.cross(this.up, tangent, vec3.normalize(side, side));
  }

  begin(profile: Profile, end: End): void {
    this.profile = profile;
    this.sides = profile.length / PROFILE_STRIDE;
    this.lastRing = this.ring(0, 1, 1, 0);
    this.cap(end, -1);
  }

  extend(): void {
    const ring = this.ring(0, 1, 1, 0);
    this.mesh.band(this.lastRing, ring, this.sides);
    this.lastRing = ring;
  }

  /** Repeats the last ring for another atom, so that the edge between their colours is sharp. */
  handOver(atom: number): void {
    this.atom = atom;
    this.lastRing = this.ring(0, 1, 1, 0);
  }

  end(end: End): void {
    this.cap(end, 1);
  }

  /** A straight, round tube. */
  rod(from: ReadonlyVec3, to: ReadonlyVec3, radius: number, profile: Profile, start: End, end: End): void {
    this.halfWidth = this.halfThickness = radius;
    this.flare = 0;
    vec3.sub(this.tangent, to, from);
    this.orient();
    vec3.copy(this.center, from);
    this.begin(profile, start);
    vec3.copy(this.center, to);
    this.extend();
    this.end(end);
  }

  private cap(end: End, facing: number): void {
    const { mesh, sides } = this;
    if (end === 'flat') return mesh.fan(this.ring(0, 1, 0, facing), sides, facing);
    let edge = this.lastRing;
    // Rounder tubes get rounder ends.
    for (const angle of sides > 6 ? [0.65, 1.25] : [1]) {
      const lift = facing * Math.sin(angle);
      const ring = this.ring(lift * this.halfThickness, Math.cos(angle), Math.cos(angle), lift);
      mesh.band(facing > 0 ? edge : ring, facing > 0 ? ring : edge, sides);
      edge = ring;
    }
    mesh.fan(edge, sides, facing);
  }

  /** A ring moved along the tangent and scaled, whose normals are `outward` parts of its own and `forward` of the tangent. */
  private ring(shift: number, scale: number, outward: number, forward: number): number {
    const { mesh, profile, halfWidth, halfThickness, flare, atom, center, side, up, tangent } = this;
    const first = mesh.vertexCount;
    for (let at = 0; at < profile.length; at += PROFILE_STRIDE) {
      const across = scale * (profile[at] * halfWidth + profile[at + 1] * halfThickness);
      const above = scale * profile[at + 2] * halfThickness;
      let sideways = profile[at + 3] * halfThickness;
      let upward = profile[at + 4] * halfWidth;
      const weight = outward / Math.sqrt(sideways * sideways + upward * upward);
      sideways *= weight;
      upward *= weight;
      const onward = forward - sideways * profile[at] * flare;
      mesh.vertex(
        center[0] + across * side[0] + above * up[0] + shift * tangent[0],
        center[1] + across * side[1] + above * up[1] + shift * tangent[1],
        center[2] + across * side[2] + above * up[2] + shift * tangent[2],
        sideways * side[0] + upward * up[0] + onward * tangent[0],
        sideways * side[1] + upward * up[1] + onward * tangent[1],
        sideways * side[2] + upward * up[2] + onward * tangent[2],
        atom,
      );
    }
    return first;
  }
}
