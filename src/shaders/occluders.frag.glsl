// Takes a position, measured from the eye, to its depth: 0 at the near plane, and 1 at the far one.
uniform vec4 mlDepthPlane;

vec4 mlOutput(vec3 fromEye, vec3 normal, vec3 albedo, vec3 shown) {
  gl_FragDepth = clamp(dot(mlDepthPlane, vec4(fromEye, 1.0)), 0.0, 1.0);
  return vec4(normal * 0.5 + 0.5, 1.0);
}
