// Turns the gathered sums into shares, smoothed within each surface to hide the steps between directions.
// The result is the share of the sky, the share of the first light, and the depth that they are for.

#include "lib/view.glsl"

uniform sampler2D surfaces;
uniform sampler2D sums;
uniform int stride;

out vec4 result;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 surface = texelFetch(surfaces, pixel, 0);
  float tolerance = 4.0 * float(stride) * pixelSizeAt(surface.w);
  vec4 total = vec4(1e-4);
  for (int i = 0; i < 9; i++) {
    ivec2 at = clamp(pixel + stride * (ivec2(i % 3, i / 3) - 1), ivec2(0), ivec2(viewportSize) - 1);
    vec4 other = texelFetch(surfaces, at, 0);
    float likeness = max(1.0 - abs(other.w - surface.w) / tolerance, 0.0) * max(5.0 * dot(other.xyz, surface.xyz) - 4.0, 0.0);
    total += likeness * texelFetch(sums, at, 0);
  }
  result = vec4(total.xz / total.yw, surface.w, 0.0);
}
