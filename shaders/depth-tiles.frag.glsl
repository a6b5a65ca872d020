// The farthest depth in each square of pixels. Whatever lies behind that is hidden throughout the square.

uniform sampler2D depths;
uniform ivec2 lastPixel;

out vec4 farthest;

void main() {
  ivec2 corner = ivec2(gl_FragCoord.xy) * TILE_SIZE;
  float depth = 0.0;
  for (int y = 0; y < TILE_SIZE; y++) {
    for (int x = 0; x < TILE_SIZE; x++) depth = max(depth, texelFetch(depths, min(corner + ivec2(x, y), lastPixel), 0).x);
  }
  farthest = vec4(depth);
}
