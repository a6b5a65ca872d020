// Where on the lens a solid can appear.

// The exact extent, along a unit direction on the lens, of a disc that lies wholly in front of the eye.
// With no axis the disc is a sphere. In perspective these are the two planes through the eye that touch it.
vec2 extentAlong(vec2 direction, vec3 center, vec3 axis, float radius) {
  float side = dot(direction, center.xy);
  float tilt = dot(direction, axis.xy);
  float wide = max(1.0 - tilt * tilt, 0.0);
  if (perspective == 0.0) return side + vec2(-radius, radius) * sqrt(wide);
  float depth = -center.z;
  float deep = 1.0 - axis.z * axis.z;
  float squared = radius * radius;
  float spread = depth * depth * wide + side * side * deep - 2.0 * side * depth * tilt * axis.z;
  spread = radius * sqrt(max(spread - squared * (wide - axis.z * axis.z), 0.0));
  return (side * depth - squared * tilt * axis.z + vec2(-spread, spread)) / (depth * depth - squared * deep);
}

// Boxes are (low x, low y, high x, high y), here along `u` and the direction square to it.
vec4 discBox(vec2 u, vec3 center, vec3 axis, float radius) {
  return vec4(extentAlong(u, center, axis, radius), extentAlong(vec2(-u.y, u.x), center, axis, radius)).xzyw;
}

vec4 joinBoxes(vec4 a, vec4 b) {
  return vec4(min(a.xy, b.xy), max(a.zw, b.zw));
}

// A solid that reaches the eye's own plane has no bounded outline, but its part beyond the near plane has.
vec4 boxBeyondNearPlane(vec3 a, vec3 b, float radius) {
  float near = depthRange.x;
  vec3 front = a.z > b.z ? a : b;
  vec3 back = a.z > b.z ? b : a;
  front = mix(front, back, clamp((near - radius + front.z) / max(front.z - back.z, 1e-12), 0.0, 1.0));
  vec4 box = vec4(min(front.xy, back.xy) - radius, max(front.xy, back.xy) + radius);
  return joinBoxes(box / max(near, -front.z - radius), box / max(near, radius - back.z));
}

// One corner of a trapezoid that swivels with a cylinder's axis and holds both end discs. Corners are 0 or 1 each way.
vec2 cylinderCorner(Cylinder cylinder, Facing facing, vec2 corner) {
  vec3 end = cylinder.start + cylinder.len * cylinder.axis;
  vec2 run = end.xy / foreshortening(-end.z) - cylinder.start.xy / foreshortening(-cylinder.start.z);
  vec2 u = length(run) > 1e-3 * pixelToLens.y ? normalize(run) : vec2(1.0, 0.0);
  vec4 a = discBox(u, cylinder.start, cylinder.axis, cylinder.radii.x);
  vec4 b = discBox(u, end, cylinder.axis, cylinder.radii.y);
  if (!facing.barrel) a = b = facing.startCap ? a : b;

  // Half a pixel covers the rasteriser's snapping of corners.
  vec4 margin = 0.5 * pixelToLens.y * vec4(-1.0, -1.0, 1.0, 1.0);
  a += margin;
  b += margin;
  vec4 both = joinBoxes(a, b);

  // Heights run outwards on this corner's side. The edge passes through the two boxes' outer corners, unless it would
  // then overshoot by more than a level edge wastes.
  float outwards = 2.0 * corner.y - 1.0;
  vec2 heights = outwards * mix(vec2(a.y, b.y), vec2(a.w, b.w), corner.y);
  vec2 feet = heights.y > heights.x ? vec2(a.x, b.x) : vec2(a.z, b.z);
  float along = mix(both.x, both.z, corner.x);
  bool tapers = feet.y - feet.x > 0.5 * (both.z - both.x);
  float height = tapers ? mix(heights.x, heights.y, (along - feet.x) / (feet.y - feet.x)) : max(heights.x, heights.y);
  return along * u + outwards * height * vec2(-u.y, u.x);
}
