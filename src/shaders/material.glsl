// What Lambert and physical surfaces share beyond the released formula.
uniform vec3 mlEmissive;
uniform float mlNormalScale;

vec3 mlEmission() {
#ifdef ML_EMISSIVE_MAP
  return mlEmissive * ML_EMISSIVE_MAP.rgb;
#else
  return mlEmissive;
#endif
}

vec3 mlShow(vec3 light) {
  return mlEncode(mlToneMap(light + mlEmission()));
}

#ifdef ML_TANGENTS
in vec4 mlSurfaceTangent;
#endif

// `given` is the vertices' normal, and `normal` is that or its opposite, to face the eye. `at` has v running down.
vec3 mlBend(vec3 given, vec3 normal, vec4 texel, vec2 at, float scale) {
  vec2 across = dFdx(at), up = dFdy(at);
  float winding = sign(across.x * up.y - across.y * up.x);
  vec3 alongU = mlUnit(dFdx(mlFromEye) * up.y - dFdy(mlFromEye) * across.y) * winding;
  vec3 againstV = mlUnit(dFdx(mlFromEye) * up.x - dFdy(mlFromEye) * across.x) * winding;
  vec4 tangent = vec4(alongU, sign(dot(cross(given, alongU), againstV)));
#ifdef ML_TANGENTS
  if (mlSurfaceTangent.w != 0.0) tangent = vec4(mlSurfaceTangent.xyz, sign(mlSurfaceTangent.w));
#endif
  vec3 side = mlUnit(cross(given, tangent.xyz));
  vec3 bent = (2.0 * texel.rgb - 1.0) * vec3(scale, scale * tangent.w, 1.0);
  return mlUnit(mat3(cross(side, given), side, given) * bent) * dot(given, normal);
}
