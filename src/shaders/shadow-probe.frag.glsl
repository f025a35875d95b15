#define ML_SHADOWED(i) 1.0 - ML_UNSHADOWED(i, fromEye, normal)

// The fraction of each of four lights that shadows take.
vec4 mlOutput(vec3 fromEye, vec3 normal, vec3 albedo, vec3 shown) {
#ifdef ML_SHADOWS
  return vec4(ML_FOUR_LIGHTS(ML_SHADOWED));
#else
  return vec4(0.0);
#endif
}
