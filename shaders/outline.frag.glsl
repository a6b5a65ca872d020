// Inks the far side of each step in depth.

#include "lib/view.glsl"

uniform sampler2D keptDepths;

out vec4 color;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float stored = texelFetch(keptDepths, pixel, 0).x;
  float nearest = stored;
  for (int i = 0; i < 8; i++) {
    float angle = 0.785398 * float(i);
    ivec2 offset = ivec2(round(1.2 * pixelRatio * vec2(cos(angle), sin(angle))));
    nearest = min(nearest, texelFetch(keptDepths, clamp(pixel + offset, ivec2(0), ivec2(viewportSize) - 1), 0).x);
  }
  // A slope can drop by several pixels' worth without being an edge.
  float least = max(0.8, 8.0 * pixelRatio * pixelSizeAt(decodeDepth(nearest)));
  float drop = decodeDepth(stored) - decodeDepth(nearest);
  color = vec4(0.0, 0.0, 0.0, stored == 1.0 && nearest < 1.0 ? 0.9 : 0.9 * smoothstep(least, 2.0 * least, drop));
}
