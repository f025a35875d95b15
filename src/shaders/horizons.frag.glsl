// Horizon-based ambient occlusion (Bavoil and Sainz, 2008). The sine of a horizon's angle is the fraction that it hides.
// From 0 to 1, and different for each sample of the picture.
uniform float mlPhase;

#define ML_DIRECTIONS 4.0
#define ML_STEPS 6.0
// A horizon lower than this sine is taken for the facets of a smooth surface.
#define ML_LOWEST 0.12

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float depth = mlDepthAt(pixel);
  mlFragColor = vec4(1.0);
  if (depth == 1.0) return;
  vec3 position = mlPositionAt(pixel, depth), normal = mlNormalAt(pixel);
  float reach = min(1.0 / (mlReachInPixels.x + mlReachInPixels.y * depth), 0.25 * mlViewport.y);
  // Each pixel of a block of 4 by 4 looks in other directions, and the blur averages the block.
  int cell = (pixel.x & 3) + 4 * (pixel.y & 3);
  float turn = (float(cell) + mlPhase) / 16.0, start = fract(float(cell) * 0.4375 + mlPhase);

  float hidden = 0.0;
  for (float direction = 0.0; direction < ML_DIRECTIONS; direction++) {
    float angle = 6.2831853 * (direction + turn) / ML_DIRECTIONS, horizon = 0.0;
    for (float stride = 0.0; stride < ML_STEPS; stride++) {
      float fraction = (stride + start) / ML_STEPS;
      ivec2 other = mlWithin(ivec2(gl_FragCoord.xy + vec2(cos(angle), sin(angle)) * (1.5 + reach * fraction * fraction)));
      float otherDepth = mlDepthAt(other);
      vec3 offset = mlPositionAt(other, otherDepth) - position;
      float sine = max(dot(normal, mlUnit(offset)) - ML_LOWEST, 0.0) / (1.0 - ML_LOWEST);
      horizon = max(horizon, otherDepth < 1.0 ? sine * max(1.0 - dot(offset, offset), 0.0) : 0.0);
    }
    hidden += horizon;
  }
  // The picture shows only some of what stands round a point. The power makes up for that, so that a corner gets half.
  mlFragColor = vec4(pow(1.0 - hidden / ML_DIRECTIONS, 1.75));
}
