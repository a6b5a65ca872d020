#include "lib/background.glsl"

out vec4 color;

void main() {
  color = vec4(backgroundAt(gl_FragCoord.xy), 1.0);
}
