// Blinn-Phong under four directional lights, shared by everything that is lit.

uniform vec4 lights[4]; // unit direction towards the light, and intensity
uniform vec4 material; // ambient, diffuse, specular, shininess

// What one light adds to the diffuse and to the specular term.
vec2 lightFrom(vec4 light, vec3 normal, vec3 toEye) {
  float facing = max(dot(normal, light.xyz), 0.0);
  vec3 halfway = light.xyz + toEye;
  float glint = dot(normal, halfway) * inversesqrt(max(dot(halfway, halfway), 1e-12));
  return light.w * vec2(facing, float(facing > 0.0) * pow(max(glint, 1e-6), material.w));
}

// `reach` is how much of the sky, and how much of the first light, gets to the point.
vec3 lit(vec3 color, vec3 normal, Ray ray, float gloss, vec2 reach) {
  vec3 toEye = normalize(-ray.direction);
  // Not a loop, which SwiftShader would not unroll.
  vec2 sum = reach.y * lightFrom(lights[0], normal, toEye);
  if (LIGHT_COUNT > 1) sum += reach.x * lightFrom(lights[1], normal, toEye);
  if (LIGHT_COUNT > 2) sum += reach.x * lightFrom(lights[2], normal, toEye);
  if (LIGHT_COUNT > 3) sum += reach.x * lightFrom(lights[3], normal, toEye);
  return min(color * (material.x * reach.x + material.y * sum.x) + gloss * material.z * sum.y, 1.0);
}
