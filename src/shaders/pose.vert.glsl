// Each vertex has a run of texels in the rig: joints and weights in fours, then what each morph target adds.
// The pose has three rows for each joint, then the targets in use, each as its place in that run and its weight.
uniform sampler2D mlRigImage;
uniform sampler2D mlPoseImage;
// x: the length of a run. y: where the targets start in the pose. z: how many are in use.
uniform vec3 mlPoseLayout;
in float mlVertex;

vec4 mlTexel(sampler2D image, float index) {
  int width = textureSize(image, 0).x;
  return texelFetch(image, ivec2(int(index) % width, int(index) / width), 0);
}

vec4 mlFromRig(float index) {
  return mlTexel(mlRigImage, index);
}

vec4 mlFromPose(float index) {
  return mlTexel(mlPoseImage, index);
}

// What the last mlPose would do to a tangent.
vec3 mlTangentMorph = vec3(0.0);
mat3 mlTangentTurn = mat3(1.0);
float mlPoseHandedness = 1.0;

void mlPose(float vertex, inout vec3 position, inout vec3 normal) {
  float run = vertex * mlPoseLayout.x;
#ifdef ML_TARGETS
  for (int i = 0; i < int(mlPoseLayout.z); i++) {
    vec2 target = mlFromPose(mlPoseLayout.y + float(i)).xy;
    position += target.y * mlFromRig(run + target.x).xyz;
    if (ML_MORPHED > 1) normal += target.y * mlFromRig(run + target.x + 1.0).xyz;
    if (ML_MORPHED > 2) mlTangentMorph += target.y * mlFromRig(run + target.x + 2.0).xyz;
  }
#endif
#ifdef ML_INFLUENCES
  vec4 x = vec4(0.0), y = vec4(0.0), z = vec4(0.0);
  for (int set = 0; set < ML_INFLUENCES; set++) {
    vec4 rows = mlFromRig(run + float(set * 2)) * 3.0;
    vec4 weights = mlFromRig(run + float(set * 2 + 1));
    for (int i = 0; i < 4; i++) {
      x += weights[i] * mlFromPose(rows[i]);
      y += weights[i] * mlFromPose(rows[i] + 1.0);
      z += weights[i] * mlFromPose(rows[i] + 2.0);
    }
  }
  vec4 p = vec4(position, 1.0);
  position = vec3(dot(x, p), dot(y, p), dot(z, p));
  // As in mlTurn.
  float size = inversesqrt(max(dot(x.xyz, x.xyz) + dot(y.xyz, y.xyz) + dot(z.xyz, z.xyz), 1e-36));
  mat3 turn = mat3(x.xyz, y.xyz, z.xyz) * size;
  mat3 cofactors = mat3(cross(turn[1], turn[2]), cross(turn[2], turn[0]), cross(turn[0], turn[1]));
  mlPoseHandedness = dot(turn[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
  mlTangentTurn = turn;
  normal = normal * cofactors * mlPoseHandedness;
#endif
}

vec3 mlPosed(float vertex, vec3 position) {
  vec3 normal = vec3(0.0);
  mlPose(vertex, position, normal);
  return position;
}

vec4 mlPosedTangent(vec4 tangent) {
  return vec4((tangent.xyz + mlTangentMorph) * mlTangentTurn, tangent.w * mlPoseHandedness);
}
