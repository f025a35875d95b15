struct Surface {
  vec3 position;
  vec3 normal;
  vec2 uv;
  vec3 albedo;
  vec3 view;
};

in vec3 mlFromEye;
uniform float mlAmbient;
#if ML_LIGHTS > 0
// Measured from the eye.
uniform vec3 mlLightPosition[ML_LIGHTS];
// Colour times intensity over 4 pi.
uniform vec3 mlLightPower[ML_LIGHTS];
#endif

// What arrives at a point from light i is ML_POWER over the square of ML_TO_LIGHT's length. For suns, spots and shadows,
// light-kinds.glsl defines the two.
#ifndef ML_LIGHT_KINDS
#define ML_POWER(i, fromEye) mlLightPower[i]
#define ML_TO_LIGHT(i, fromEye) (mlLightPosition[i] - fromEye)
#endif

vec3 mlShine(vec3 power, vec3 toLight, vec3 normal) {
  float nearness = inversesqrt(max(dot(toLight, toLight), 1e-30));
  return power * (nearness * nearness * max(dot(normal, toLight) * nearness, 0.0));
}

#define ML_ADD_LIGHT(i) sum += mlShine(ML_POWER(i, fromEye), ML_TO_LIGHT(i, fromEye), normal);

vec3 mlLight(vec3 fromEye, vec3 normal) {
#ifdef ML_ENVIRONMENT
  vec3 sum = mlIrradiance(normal);
#else
  vec3 sum = vec3(mlAmbient);
#endif
#ifdef ML_OCCLUDED
  sum *= mlOpenness(mlFromEye);
#endif
  // Written out once for each light: on software GL a loop, even of one turn, adds a third to the cost of a draw.
  ML_EACH_LIGHT(ML_ADD_LIGHT)
  return sum;
}

#ifdef ML_SHADE
uniform vec3 mlWorldEye;

// Written so that an unchanged s.position loses no precision far from the origin.
vec3 lambert(Surface s) {
  return mlLight(mlFromEye + (s.position - (mlFromEye + mlWorldEye)), mlUnit(s.normal));
}

vec4 shade(Surface s);
#endif
