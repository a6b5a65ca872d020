// An instance of a mesh for each sphere, or else a point sprite just in front of it.

#include "common.glsl"

uniform int firstSphere;

#if WAY == MESH
in vec3 corner;
out vec3 normal;
#else
flat out vec4 shape;
flat out int index;
#endif

vec2 toClip(vec2 lens) {
  return 2.0 * lensToPixel(lens) / viewportSize - 1.0;
}

void main() {
#if WAY == MESH
  vec4 sphere = sphereAt(firstSphere + gl_InstanceID);
  vec3 point = sphere.xyz + sphere.w * corner;
  float depth = -point.z;
  float share = encodeDepth(depth) * depthRange.y / depth;
  gl_Position = vec4(toClip(point.xy / depth), 2.0 * share - 1.0, 1.0) * depth;
  normal = corner;
#else
  shape = sphereAt(index = gl_VertexID);
  float depth = -shape.z;
  vec2 lens = shape.xy / depth;
  gl_Position = vec4(toClip(lens), 2.0 * encodeDepth(depth - shape.w) - 1.0, 1.0);
  gl_PointSize = 2.0 * shape.w * sqrt(1.0 + dot(lens, lens)) / pixelSizeAt(depth - shape.w) + 0.5;
#endif
}
