// Eye-dome lighting (Boucheny, 2009): a point is darker the more its neighbours on the screen stand in front of it.
// 1 on a cloud that is to be shaded.
uniform sampler2D mlClouds;
uniform sampler2D mlCloudsDepth;
// The step to a neighbour, as fractions of the picture.
uniform vec2 mlReach;
// That step's length at a depth d is x + y d, in units of depth.
uniform vec2 mlReachInDepth;
in vec2 mlOnTarget;

#define ML_DARKEST 0.42
#define ML_STRENGTH 1.6

// The tangent of the angle by which a neighbour hides the sky.
float mlRise(vec2 direction, float depth) {
  vec2 at = mlOnTarget + direction * mlReach;
  float rise = (depth - texture(mlCloudsDepth, at).r) / (mlReachInDepth.x + mlReachInDepth.y * depth);
  return texture(mlClouds, at).r * clamp(rise, 0.0, 8.0);
}

void main() {
  float depth = texture(mlCloudsDepth, mlOnTarget).r;
  // Neighbours above and to the left count for more, as if the light came from there.
  float rise = 0.35 * (mlRise(vec2(-1.0, 0.0), depth) + mlRise(vec2(0.0, 1.0), depth));
  rise += 0.15 * (mlRise(vec2(1.0, 0.0), depth) + mlRise(vec2(0.0, -1.0), depth));
  float shade = mix(ML_DARKEST, 1.0, exp(-ML_STRENGTH * rise));
  mlFragColor = vec4(vec3(mix(1.0, shade, texture(mlClouds, mlOnTarget).r)), 1.0);
}
