// xyz: a spot's axis times its cone's scale. w: the cone's offset. As in KHR_lights_punctual.
uniform vec4 mlLightCone[ML_LIGHTS];
// x: 0 for a sun, whose position is the unit vector towards it, or else 1. y: one over the range.
uniform vec2 mlLightReach[ML_LIGHTS];

// The fraction of a light that its cone and its range let through.
float mlBeam(vec4 cone, float perRange, vec3 toLight) {
  float inCone = clamp(cone.w - dot(cone.xyz, mlUnit(toLight)), 0.0, 1.0);
  float farness = dot(toLight * perRange, toLight * perRange);
  return inCone * inCone * max(1.0 - farness * farness, 0.0);
}

#define ML_TO_LIGHT(i, fromEye) (mlLightPosition[i] - mlLightReach[i].x * fromEye)
#define ML_BEAM(i, fromEye) mlBeam(mlLightCone[i], mlLightReach[i].y, ML_TO_LIGHT(i, fromEye))
#ifdef ML_SHADOWS
#define ML_POWER(i, fromEye) (mlLightPower[i] * (ML_BEAM(i, fromEye) * ML_UNSHADOWED(i, fromEye, normal)))
#else
#define ML_POWER(i, fromEye) (mlLightPower[i] * ML_BEAM(i, fromEye))
#endif
