// Blinn-Phong under four directional lights, shared by everything that is lit.

uniform vec4 lights[4]; // unit direction towards the light, and intensity
uniform vec4 material; // ambient, diffuse, specular, shininess

// `reach` is how much of the sky, and how much of the first light, gets to the point.
vec3 lit(vec3 color, vec3 normal, Ray ray, float gloss, vec2 reach) {
  vec3 toEye = normalize(-ray.direction);
  float diffuse = 0.0;
  float specular = 0.0;
  for (int i = 0; i < LIGHT_COUNT; i++) {
    float facing = max(dot(normal, lights[i].xyz), 0.0);
    float intensity = lights[i].w * (i == 0 ? reach.y : reach.x);
    vec3 halfway = lights[i].xyz + toEye;
    float glint = dot(normal, halfway) * inversesqrt(max(dot(halfway, halfway), 1e-12));
    diffuse += intensity * facing;
    specular += facing > 0.0 ? intensity * pow(max(glint, 1e-6), material.w) : 0.0;
  }
  return min(color * (material.x * reach.x + material.y * diffuse) + gloss * material.z * specular, 1.0);
}
