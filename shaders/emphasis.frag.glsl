// Draws a hovered or selected surface in its style. The surface is either one primitive drawn again (OVERDRAW), or
// whatever the ids show to be marked. For a halo this leaves seeds, which halo.frag.glsl grows.

#include "lib/view.glsl"
#include "lib/solids.glsl"
#include "lib/cut.glsl"
#include "lib/body.glsl"
#include "lib/surface.glsl"
#include "lib/lighting.glsl"
#include "lib/background.glsl"
#if OVERDRAW
#include "lib/fragment.glsl"
#endif

uniform usampler2D ids;
uniform sampler2D keptDepths;
uniform vec3 emphasisColor;

out vec4 color;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
#if OVERDRAW
  Fragment fragment = castRay();
  if (!fragment.hit || fragment.storedDepth - DEPTH_TWEAK > texelFetch(keptDepths, pixel, 0).x) discard;
  uvec2 pixelId = withCorner(id, fragment.corner);
#else
  uvec2 pixelId = texelFetch(ids, pixel, 0).xy;
  if (pixelId.x == 0u || bodyOf(pixelId) != bodyIndex) discard;
#endif
  Ray ray = rayThrough(gl_FragCoord.xy);
  Surface surface = surfaceAt(ray, pixelId);
  if (OVERDRAW == 0 && !surface.isMarked) discard;

  ivec2 cell = ivec2(floor((gl_FragCoord.xy + placeInImage.xy) / max(round(pixelRatio), 1.0)));
#if STYLE == STYLE_HALO
  // The halo stands in front by the primitive's thickness, so that it shows along the seams with touching neighbours.
  color = vec4(surface.depth - surface.thickness);
#elif STYLE == STYLE_COLOR
  color = vec4(surface.isHairline ? emphasisColor : lit(emphasisColor, surface.normal, ray, 0.0, vec2(1.0)), 1.0);
#elif STYLE == STYLE_SCREEN_DOOR
  if (((cell.x | cell.y) & 1) != 0) discard;
  color = vec4(emphasisColor, 1.0);
#else
  if ((cell.x & 3) != 0 && (cell.y & 3) != 0) discard;
  color = vec4(emphasisColor, 1.0);
#endif
}
