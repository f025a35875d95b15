flat in float mlRadius;
flat in vec3 mlMiddle;
#ifdef ML_QUADS
in vec2 mlOffset;
#endif
#ifdef ML_COLORMAP
flat in vec2 mlOwnLevel;
#endif
uniform vec4 mlDotColor;
// x: pixels in a CSS pixel. y: the least coverage that is drawn.
uniform vec2 mlDotEdge;
#ifdef ML_OUTPUT
uniform vec4 mlToEye;
#endif

void main() {
#ifdef ML_COLORMAP
  vec3 color = mlMapped(mlDotColor.rgb, mlOwnLevel);
#else
  vec3 color = mlDotColor.rgb;
#endif
#ifdef ML_LAYER
  if (!mlIsInLayer()) discard;
#endif
#ifdef ML_QUADS
  float inside = mlRadius - length(mlOffset);
  float coverage = clamp(inside + 0.5, 0.0, 1.0);
#else
  float inside = mlRadius * (1.0 - 2.0 * length(gl_PointCoord - 0.5));
  // Small dots come in crowds, where a soft edge would show the page through the dots behind it.
  float coverage = step(min(mlRadius - 0.75, 0.0), inside);
#endif
  if (coverage < mlDotEdge.y) discard;
  // A darker rim tells a dot from its neighbours.
  float rim = min(mlDotEdge.x, mlRadius * 0.3);
  color *= 1.0 - 0.4 * clamp(rim + 0.5 - inside, 0.0, 1.0) * min(rim, 1.0);
#ifdef ML_OUTPUT
  mlFragColor = mlOutput(mlMiddle, mlUnit(mlToEye.xyz - mlToEye.w * mlMiddle), mlDecode(color), color);
#else
  mlFragColor = vec4(color, 1.0) * mlDotColor.a * coverage;
#endif
}
