// Turns the gathered sums into shares, smoothed within each surface to hide the steps between directions.
// The result is the strength of the sky and of the first light, the depth that they are for, and the share of open sky.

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
  vec2 open = total.xz / total.yw;
  // An open surface sees only part of the sky, and a pocket gets some light by reflection.
  float sky = min(1.2 * pow(open.x, 0.75) + 0.15, 1.08);
  result = vec4(sky, mix(0.45, 1.0, open.y) * mix(sky, 1.0, 0.45 * open.y), surface.w, open.x);
}
