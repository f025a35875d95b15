uniform float mlWidth;
in vec3 mlOnLine;
in vec4 mlColor;
#ifdef ML_SECTION
in float mlBeyond;
#endif
#ifdef ML_OUTPUT
uniform vec4 mlToEye;
in vec4 mlStart;
in vec4 mlEnd;
#endif

void main() {
#ifdef ML_CLIP
  float inBox = mlClipCoverage();
#endif
  vec4 color = mlColor;
#ifdef ML_COLORMAP
  color.rgb = mlMapped(color.rgb / max(color.a, 1e-6), mlLevel) * color.a;
#endif
#ifdef ML_LAYER
  if (!mlIsInLayer()) discard;
#endif
#ifdef ML_CLIP
  if (mlIsClipped(inBox)) discard;
#endif
#ifdef ML_SECTION
  if (mlBeyond > 0.0) discard;
#endif
  float along = clamp(mlOnLine.x, 0.0, mlOnLine.z);
  float coverage = clamp(max(mlWidth, 1.0) * 0.5 + 0.5 - length(vec2(mlOnLine.x - along, mlOnLine.y)), 0.0, 1.0);
#ifdef ML_OUTPUT
  if (coverage < 0.5 || color.a == 0.0) discard;
  vec4 nearest = mix(mlStart, mlEnd, along / max(mlOnLine.z, 1e-6));
  vec3 fromEye = nearest.xyz / nearest.w;
  vec3 shown = color.rgb / color.a;
  mlFragColor = mlOutput(fromEye, mlUnit(mlToEye.xyz - mlToEye.w * fromEye), mlDecode(shown), shown);
#else
  mlFragColor = color * coverage;
#endif
#if defined(ML_CLIP) && !defined(ML_OUTPUT)
  mlFragColor *= inBox;
#endif
}
