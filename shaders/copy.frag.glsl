// Draws an image, for the blend state or the colour mask to combine with what is there.

uniform sampler2D image;
uniform float weight;
uniform float grayness;

out vec4 color;

void main() {
  color = weight * texelFetch(image, ivec2(gl_FragCoord.xy), 0);
  color.rgb = mix(color.rgb, vec3(dot(color.rgb, vec3(0.3, 0.59, 0.11))), grayness);
}
