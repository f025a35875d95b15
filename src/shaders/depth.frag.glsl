// Takes a position, measured from the eye, to its depth: 0 at the near plane, and 1 at the far one.
uniform vec4 mlDepthPlane;
// What the colour attachment gets, if there is one.
uniform float mlDepthTag;

// The depth is linear, so that it is as fine far from the eye as near it.
vec4 mlOutput(vec3 fromEye, vec3 normal, vec3 albedo, vec3 shown) {
  gl_FragDepth = clamp(dot(mlDepthPlane, vec4(fromEye, 1.0)), 0.0, 1.0);
#ifdef ML_VEIL
  // One that lies on a surface does not shade it.
  gl_FragDepth += 1e-4;
  // Blending then leaves the veils' mean nearness, times their alpha.
  return vec4(vec3(1.0 - gl_FragDepth), 1.0);
#else
  return vec4(mlDepthTag);
#endif
}
