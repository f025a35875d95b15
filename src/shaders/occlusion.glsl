uniform sampler2D mlOcclusion;
uniform mat4 mlOcclusionClip;
uniform float mlOcclusionStrength;

// The fraction of the light from all round that reaches a point.
float mlOpenness(vec3 fromEye) {
  vec4 clip = mlOcclusionClip * vec4(fromEye, 1.0);
  return mix(1.0, textureLod(mlOcclusion, 0.5 + 0.5 * clip.xy / clip.w, 0.0).r, mlOcclusionStrength);
}
