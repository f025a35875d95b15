uniform float mlWidth;
varying vec3 mlOnLine;
varying vec4 mlColor;
#ifdef ML_SECTION
varying float mlBeyond;
#endif

void main() {
#ifdef ML_SECTION
  if (mlBeyond > 0.0) discard;
#endif
  float away = length(vec2(mlOnLine.x - clamp(mlOnLine.x, 0.0, mlOnLine.z), mlOnLine.y));
  gl_FragColor = mlColor * clamp(max(mlWidth, 1.0) * 0.5 + 0.5 - away, 0.0, 1.0);
}
