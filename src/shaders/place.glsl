// PER_COPY is "attribute" in an instanced draw and "uniform" otherwise.
PER_COPY vec4 mlRowX;
PER_COPY vec4 mlRowY;
PER_COPY vec4 mlRowZ;
PER_COPY vec4 mlTint;
uniform vec3 mlEye;
uniform mat4 mlClip;
#ifdef ML_SECTION
uniform vec4 mlSection;
varying float mlBeyond;
#endif

vec3 mlPlace(vec3 position) {
  vec4 p = vec4(position, 1.0);
  return vec3(dot(mlRowX, p), dot(mlRowY, p), dot(mlRowZ, p));
}

// By the cofactors, which stay right under an uneven or zero scale; the sign undoes a mirroring.
vec3 mlTurn(vec3 normal) {
  float size = inversesqrt(dot(mlRowX.xyz, mlRowX.xyz) + dot(mlRowY.xyz, mlRowY.xyz) + dot(mlRowZ.xyz, mlRowZ.xyz));
  vec3 x = mlRowX.xyz * size, y = mlRowY.xyz * size, z = mlRowZ.xyz * size;
  vec3 turned = vec3(dot(cross(y, z), normal), dot(cross(z, x), normal), dot(cross(x, y), normal));
  return mlUnit(dot(x, cross(y, z)) < 0.0 ? -turned : turned);
}
