// Adds the light that reaches each pixel from one direction, given the depths seen from there.
// The sums are: sky light that arrived, sky light that could have, and the same two for the first light.

#include "lib/view.glsl"

uniform sampler2D surfaces; // normal and depth
uniform sampler2DShadow shadowDepths;
uniform mat4 eyeToShadow;
uniform vec3 toLight;
uniform float shadowTexel;
uniform vec2 skyOrKey;

out vec4 sums;

void main() {
  vec4 surface = texelFetch(surfaces, ivec2(gl_FragCoord.xy), 0);
  float facing = max(dot(surface.xyz, toLight), 0.0);
  // Stepping off the surface by about a texel keeps it from shadowing itself.
  vec3 point = pointAt(rayThrough(gl_FragCoord.xy), surface.w) + shadowTexel * (1.5 * surface.xyz + 0.5 * toLight);
  float open = textureLod(shadowDepths, (eyeToShadow * vec4(point, 1.0)).xyz, 0.0);
  sums = skyOrKey.xxyy * facing * vec2(open, 1.0).xyxy;
}
