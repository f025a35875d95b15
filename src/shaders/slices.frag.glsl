in vec3 mlFromEye;
in vec3 mlPlace;
flat in vec3 mlAcross;
uniform vec3 mlSlice;
// In device pixels, of the lines where the slices meet.
uniform float mlSeamWidth;
// Only what lies behind this many of the other slices is drawn. Negative: all.
uniform float mlBehind;

void main() {
  // A place beside a texel with no value has none either.
  vec3 shown = mlMapped(vec3(0.0), vec2(mlLevelAt(mlPlace), 1.0) * step(0.99, mlKnownAt(mlPlace)));
  vec3 pixels = abs(mlPlace - mlSlice) / max(fwidth(mlPlace), 1e-9) + mlAcross * 1e9;
  // Slices are not shaded, so without these lines nothing would show where one ends and the next begins.
  shown = mix(shown, vec3(1.0), 0.45 * clamp(mlSeamWidth + 0.5 - min(min(pixels.x, pixels.y), pixels.z), 0.0, 1.0));
  vec3 normal = mlUnit(cross(dFdx(mlFromEye), dFdy(mlFromEye)));
#ifdef ML_LAYER
  if (!mlIsInLayer()) discard;
#endif
  vec3 inAxes = (mlToAxes * vec4(mlPlace, 1.0)).xyz;
  if (dot(mlCut, vec4(mlPlace, 1.0)) > 0.0 || inAxes != clamp(inAxes, mlAxesMin, mlAxesMax)) discard;
  vec3 eyeSide = (mlToTexels * mlToEye).xyz - mlToEye.w * mlSlice;
  float behind = dot(step(eyeSide * (mlPlace - mlSlice), vec3(0.0)), 1.0 - mlAcross);
  if (mlBehind >= 0.0 && behind != mlBehind) discard;
#ifdef ML_OUTPUT
  mlFragColor = mlOutput(mlFromEye, normal, mlDecode(shown), shown);
#else
  mlFragColor = vec4(shown, 1.0) * mlOpacity;
#endif
}
