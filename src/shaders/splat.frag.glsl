in vec2 mlOffset;
flat in vec4 mlSplatColor;
#ifdef ML_OUTPUT
flat in vec3 mlMiddle;
uniform vec4 mlToEye;
// For picking, a splat is solid where it is at least this opaque.
const float mlSolidAlpha = 0.2;
#endif

void main() {
#ifdef ML_LAYER
  if (!mlIsInLayer()) discard;
#endif
  float alpha = min(mlSplatColor.a * exp(-0.5 * dot(mlOffset, mlOffset)), 0.99);
#ifdef ML_OUTPUT
  if (alpha < mlSolidAlpha) discard;
  mlFragColor = mlOutput(mlMiddle, mlUnit(mlToEye.xyz - mlToEye.w * mlMiddle), mlDecode(mlSplatColor.rgb), mlSplatColor.rgb);
#else
  mlFragColor = vec4(mlSplatColor.rgb, 1.0) * alpha * step(1.0 / 255.0, alpha);
#endif
}
