// Caps a mesh whose far wall a slab has cut away. The ids are of that mesh drawn with its far walls left on.

#include "lib/view.glsl"
#include "lib/solids.glsl"
#include "lib/cut.glsl"
#include "lib/body.glsl"
#include "lib/surface.glsl"

uniform usampler2D ids;

out uvec2 pixelId;

void main() {
  pixelId = texelFetch(ids, ivec2(gl_FragCoord.xy), 0).xy;
  if (kindOf(pixelId) != TRIANGLE) discard;
  Ray ray = rayThrough(gl_FragCoord.xy);
  Kept kept = keptSpan(ray);
  if (kept.enter > kept.leave || surfaceAt(ray, pixelId).depth > kept.enter) discard;
  // Like every mesh's cap it lies at the back, so that what is inside shows.
  gl_FragDepth = min(encodeDepth(kept.leave), 1.0 - DEPTH_TWEAK);
}
