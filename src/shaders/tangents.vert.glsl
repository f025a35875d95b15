#ifdef ML_TANGENTS
in vec4 mlFileTangent;
out vec4 mlSurfaceTangent;

// Takes the rows of the instance's matrix. A mirror puts the bitangent on the other side.
void mlPassTangent(vec4 x, vec4 y, vec4 z) {
  vec4 tangent = mlFileTangent;
#ifdef ML_POSE
  tangent = mlPosedTangent(tangent);
#endif
  float handedness = sign(dot(x.xyz, cross(y.xyz, z.xyz)));
  mlSurfaceTangent = vec4(mlUnit(tangent.xyz * mat3(x.xyz, y.xyz, z.xyz)), tangent.w * handedness);
}
#endif
