uniform vec3 backgroundBottom;
uniform vec3 backgroundTop;
uniform vec3 placeInImage; // where this tile starts in the whole image, and that image's height

vec3 backgroundAt(vec2 pixel) {
  return mix(backgroundBottom, backgroundTop, (pixel.y + placeInImage.y) / placeInImage.z);
}
