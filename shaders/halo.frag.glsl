// Grows seeds into a halo by an exact distance transform: first along rows, then down columns.
// A seed is the depth at which the halo stands, or NO_SEED.

#include "lib/view.glsl"

uniform sampler2D seeds;
uniform sampler2D rows;
uniform sampler2D keptDepths;
uniform float haloWidth;
uniform vec4 haloColor;
uniform float rimWidth;

const float NO_SEED = 1e29;

out vec4 result;

vec2 fetch(sampler2D source, ivec2 pixel) {
  return texelFetch(source, clamp(pixel, ivec2(0), ivec2(viewportSize) - 1), 0).xy;
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  int reach = int(haloWidth + 1.0 + rimWidth);
  // The squared distance to the nearest seed, and that seed.
  vec2 nearest = vec2(NO_SEED);
  for (int i = 0; i <= 2 * reach; i++) {
    int offset = (i + 1) / 2 * (1 - 2 * (i & 1));
    float squared = float(offset * offset);
    if (squared >= nearest.x) break;
#if ALONG_ROWS
    float seed = fetch(seeds, pixel + ivec2(offset, 0)).x;
    if (seed < NO_SEED) nearest = vec2(squared, seed);
#else
    vec2 found = fetch(rows, pixel + ivec2(0, offset));
    if (found.x + squared < nearest.x) nearest = vec2(found.x + squared, found.y);
#endif
  }
#if ALONG_ROWS
  result = vec4(nearest, 0.0, 0.0);
#else
  // The outline lies up to half a pixel beyond the last seed.
  float inside = haloWidth + 0.3 - sqrt(nearest.x);
  float coverage = float(nearest.x > 0.0 && inside >= 0.0);
  // A dark rim, with soft edges, sets the halo off from a surface of its own colour.
  float rim = 0.0;
  if (rimWidth > 0.0 && inside < 0.0) {
    coverage = max(1.0 + inside / 0.7, 0.0);
    rim = 0.4 * clamp(inside + rimWidth + 0.7, 0.0, 1.0) * (1.0 - coverage);
  }
#if BURIED
  if (nearest.x == 0.0 && fetch(seeds, pixel).x > decodeDepth(fetch(keptDepths, pixel).x)) coverage = 0.22;
#else
  float stored = fetch(keptDepths, pixel).x;
  if (stored < 1.0 && decodeDepth(stored) < nearest.y - 2.0 * haloWidth * pixelSizeAt(nearest.y)) discard;
#endif
  if (coverage + rim <= 0.0) discard;
  result = haloColor.a * (vec4(haloColor.rgb, 1.0) * coverage + vec4(0.15 * haloColor.rgb, 1.0) * rim);
#endif
}
