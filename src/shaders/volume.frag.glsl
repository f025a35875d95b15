// What rays and slices share. Places are in texels, with the first one's centre at 0.
precision highp sampler3D;
uniform sampler3D mlTexels;
// Where some texels have no value: 0 at those, and 1 at the rest.
uniform sampler3D mlKnown;
uniform bool mlHasUnknown;
uniform vec3 mlPerTexel;
// x and y take a texel to its level. On a log scale they give its value, and z and w take the logarithm to the level.
uniform vec4 mlToLevel;
// From a position, measured from the eye.
uniform mat4 mlToTexels;
// The section's plane, which takes a place to a number that is positive where it is cut away.
uniform vec4 mlCut;
// From a place to the space in which the axes' box lies between these corners.
uniform mat4 mlToAxes;
uniform vec3 mlAxesMin;
uniform vec3 mlAxesMax;
uniform float mlOpacity;
uniform vec4 mlToEye;

float mlKnownAt(vec3 place) {
  return mlHasUnknown ? textureLod(mlKnown, (place + 0.5) * mlPerTexel, 0.0).r : 1.0;
}

float mlLevelAt(vec3 place) {
  if (mlKnownAt(place) < 0.01) return 0.0;
  float level = textureLod(mlTexels, (place + 0.5) * mlPerTexel, 0.0).r * mlToLevel.x + mlToLevel.y;
#ifdef ML_LOG
  level = log2(max(level, 1e-30)) * mlToLevel.z + mlToLevel.w;
#endif
  return level;
}
