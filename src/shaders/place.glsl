ML_PER_INSTANCE vec4 mlRowX;
ML_PER_INSTANCE vec4 mlRowY;
ML_PER_INSTANCE vec4 mlRowZ;
ML_PER_INSTANCE vec4 mlTint;
uniform vec3 mlEye;
uniform mat4 mlClip;

vec3 mlPlace(vec3 position) {
  vec4 p = vec4(position, 1.0);
  return vec3(dot(mlRowX, p), dot(mlRowY, p), dot(mlRowZ, p));
}

#ifdef ML_SECTION
uniform vec4 mlSection;
out float mlBeyond;

// Instances share a plane in the world. One alone has it in its own space, where a face on the plane stays exactly on it.
float mlBeyondSection(vec3 position) {
#ifdef ML_INSTANCED
  position = mlPlace(position);
#endif
  return dot(mlSection, vec4(position, 1.0));
}
#endif

// By the cofactors, which stay right under an uneven or zero scale; the sign undoes a mirroring.
vec3 mlTurn(vec3 normal) {
  float size = inversesqrt(dot(mlRowX.xyz, mlRowX.xyz) + dot(mlRowY.xyz, mlRowY.xyz) + dot(mlRowZ.xyz, mlRowZ.xyz));
  vec3 x = mlRowX.xyz * size, y = mlRowY.xyz * size, z = mlRowZ.xyz * size;
  vec3 turned = vec3(dot(cross(y, z), normal), dot(cross(z, x), normal), dot(cross(x, y), normal));
  return mlUnit(dot(x, cross(y, z)) < 0.0 ? -turned : turned);
}
