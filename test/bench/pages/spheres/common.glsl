#include "../../../../shaders/lib/view.glsl"

uniform sampler2D spheres; // centre in eye space, and radius

vec4 sphereAt(int index) {
  int width = textureSize(spheres, 0).x;
  return texelFetch(spheres, ivec2(index % width, index / width), 0);
}
