// Debug views of the billboards themselves: their outlines, or a step of heat for each fragment that they raise.

#define FLOW in
#include "lib/varyings.glsl"

out vec4 color;

void main() {
#if OUTLINED
  vec2 toEdge = min(billboardCorner, 1.0 - billboardCorner) / fwidth(billboardCorner);
  if (min(toEdge.x, toEdge.y) > 1.0) discard;
  color = KIND == 1 ? vec4(0.9, 0.62, 0.0, 1.0) : vec4(0.34, 0.71, 0.91, 1.0);
#else
  color = vec4(16.0, 5.0, 1.0, 255.0) / 255.0;
#endif
}
