// Writes each pixel's body as a depth. A body's shading pass is drawn at that depth, so the early depth test spares it
// all other pixels: a software renderer runs a shader to its end even after a discard.

#include "lib/ids.glsl"

uniform usampler2D ids;

void main() {
  uvec2 pixelId = texelFetch(ids, ivec2(gl_FragCoord.xy), 0).xy;
  gl_FragDepth = pixelId.x == 0u ? 1.0 : float(bodyOf(pixelId)) / float(MOST_BODIES);
}
