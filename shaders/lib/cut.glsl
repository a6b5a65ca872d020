// The near plane and the user's section. Each keeps the side to which its normal points.

#if CUT
uniform vec4 cutPlanes[3];

// Caps of overlapping solids lie in one plane. A dome this high, as a share of the depth range, gives each pixel to
// the solid that it is deepest within.
#define CAP_RELIEF (32.0 * DEPTH_TWEAK)

struct Kept {
  float enter;
  float leave;
  vec3 normal;
};

Kept keptSpan(Ray ray) {
  Kept kept = Kept(-FAR, FAR, vec3(0.0, 0.0, 1.0));
  for (int i = 0; i < CUT; i++) {
    float rate = awayFromZero(dot(cutPlanes[i].xyz, ray.direction));
    float crossing = -dot(cutPlanes[i], vec4(ray.origin, 1.0)) / rate;
    if (rate < 0.0) kept.leave = min(kept.leave, crossing);
    else if (crossing > kept.enter) kept = Kept(crossing, kept.leave, -cutPlanes[i].xyz);
  }
  return kept;
}
#else
#define CAP_RELIEF 0.0
#endif
