// Projects a Gaussian to an ellipse on the screen, as Kerbl and others do in "3D Gaussian Splatting" (2023).
// A corner of a quad, and that quad's place in its run.
in vec3 mlCorner;
uniform int mlFirst;
uniform sampler2D mlOrder;
uniform sampler2D mlGaussians;
// From a Gaussian to the world, measured from the eye.
uniform mat4 mlPlacing;
uniform mat4 mlClip;
uniform vec2 mlViewport;
// The camera's right, up and back.
uniform mat3 mlCameraAxes;
// x and y: the steepest slopes at which perspective is followed. z: the least depth that is drawn.
uniform vec3 mlLimits;
uniform vec4 mlToEye;
// The section's plane, which takes a place to a number that is positive where it is cut away.
uniform vec4 mlCut;
uniform float mlOpacity;
#ifdef ML_IN_AXES
uniform mat4 mlToAxes;
uniform vec3 mlAxesMin;
uniform vec3 mlAxesMax;
#endif
// In standard deviations from the middle.
out vec2 mlOffset;
flat out vec4 mlSplatColor;
#ifdef ML_OUTPUT
flat out vec3 mlMiddle;
#endif

// In square pixels. It keeps the smallest splats from falling between pixels.
const float mlBlur = 0.3;

vec4 mlTexel(sampler2D table, int index) {
  return texelFetch(table, ivec2(index & ((1 << ML_ROW_BITS) - 1), index >> ML_ROW_BITS), 0);
}

#ifdef ML_HARMONIC_TEXELS
uniform sampler2D mlHarmonics;
uniform mat4 mlUnplacing;

// What the harmonics add to the colour, for a ray in the direction `d`.
vec3 mlSheen(int splat, vec3 d) {
  vec3 s = d * d;
  vec4 basis[4];
  basis[0] = vec4(-0.4886025 * d.y, 0.4886025 * d.z, -0.4886025 * d.x, 1.0925484 * d.x * d.y);
  basis[1] = vec4(-1.0925484 * d.y * d.z, 0.3153916 * (3.0 * s.z - 1.0), -1.0925484 * d.x * d.z, 0.5462742 * (s.x - s.y));
  basis[2] = vec4(-0.5900436 * d.y * (3.0 * s.x - s.y), 2.8906114 * d.x * d.y * d.z, -0.4570458 * d.y * (5.0 * s.z - 1.0), 0.3731763 * d.z * (5.0 * s.z - 3.0));
  basis[3] = vec4(-0.4570458 * d.x * (5.0 * s.z - 1.0), 1.4453057 * d.z * (s.x - s.y), -0.5900436 * d.x * (s.x - 3.0 * s.y), 0.0);
  vec3 sum = vec3(0.0);
  for (int i = 0; i < ML_HARMONIC_TEXELS; i++) {
    ivec3 at = (splat * 3 + ivec3(0, 1, 2)) * ML_HARMONIC_TEXELS + i;
    sum += basis[i] * mat3x4(mlTexel(mlHarmonics, at.r), mlTexel(mlHarmonics, at.g), mlTexel(mlHarmonics, at.b));
  }
  return sum;
}
#endif

void main() {
  ivec3 bytes = ivec3(mlTexel(mlOrder, mlFirst + int(mlCorner.z)).rgb * 255.0 + 0.5);
  int splat = bytes.r | bytes.g << 8 | bytes.b << 16;
  vec4 first = mlTexel(mlGaussians, splat * 3);
  vec4 second = mlTexel(mlGaussians, splat * 3 + 1);
  vec4 third = mlTexel(mlGaussians, splat * 3 + 2);
  vec4 place = vec4(first.xyz, 1.0);
  vec3 middle = (mlPlacing * place).xyz;
  vec3 seen = middle * mlCameraAxes;
  bool isGone = dot(mlCut, place) > 0.0 || -seen.z < mlLimits.z;
#ifdef ML_IN_AXES
  vec3 inAxes = (mlToAxes * place).xyz;
  isGone = isGone || any(lessThan(inAxes, mlAxesMin)) || any(greaterThan(inAxes, mlAxesMax));
#endif

  // The projection is made linear at the middle. Far outside the picture that would stretch a splat right across it.
  if (mlToEye.w > 0.0) seen.xy = clamp(seen.xy, -mlLimits.xy * abs(seen.z), mlLimits.xy * abs(seen.z));
  vec4 clipped = mlClip * vec4(mlCameraAxes * seen, 1.0);
  mat4 rows = transpose(mlClip);
  vec2 scale = 0.5 * mlViewport / clipped.w;
  vec3 across = (rows[0].xyz - rows[3].xyz * clipped.x / clipped.w) * scale.x * mat3(mlPlacing);
  vec3 up = (rows[1].xyz - rows[3].xyz * clipped.y / clipped.w) * scale.y * mat3(mlPlacing);
  mat3 covariance = mat3(second.xyz, second.y, second.w, third.x, second.z, third.xy);
  float xx = dot(across, covariance * across) + mlBlur;
  float xy = dot(across, covariance * up);
  float yy = dot(up, covariance * up) + mlBlur;
  float alpha = first.w;
#ifdef ML_ANTIALIASED
  alpha *= sqrt(max(((xx - mlBlur) * (yy - mlBlur) - xy * xy) / (xx * yy - xy * xy), 0.0));
#endif

  float radius = length(vec2(0.5 * (xx - yy), xy));
  float larger = 0.5 * (xx + yy) + radius;
  vec2 major = xx > yy ? vec2(larger - yy, xy) : vec2(xy, larger - xx);
  major = radius > 1e-5 * larger ? normalize(major) : vec2(1.0, 0.0);
  // The quad ends where the splat has faded to one step of 255.
  mlOffset = mlCorner.xy * sqrt(2.0 * log(max(alpha * 255.0, 1.0)));
  vec2 along = mlOffset * sqrt(vec2(larger, max(larger - 2.0 * radius, mlBlur)));
  vec2 pixels = major * along.x + vec2(-major.y, major.x) * along.y;
  vec4 centre = mlClip * vec4(middle, 1.0);
  vec3 corner = vec3(centre.xy / centre.w + pixels * 2.0 / mlViewport, min(centre.z / centre.w, 0.99999));
  gl_Position = isGone ? vec4(0.0, 0.0, 2.0, 1.0) : vec4(corner, 1.0);

  float red = floor(third.z / 4096.0);
  vec3 color = vec3(vec2(red, third.z - red * 4096.0) / 510.0 - 3.0, third.w);
#ifdef ML_HARMONIC_TEXELS
  color += mlSheen(splat, mlUnit(mat3(mlUnplacing) * (mlToEye.w * middle - mlToEye.xyz)));
#endif
#ifdef ML_OUTPUT
  mlSplatColor = vec4(clamp(color, 0.0, 1.0), alpha);
  mlMiddle = middle;
  mlPrepareOutput();
#else
  mlSplatColor = vec4(clamp(color, 0.0, 1.0), alpha * mlOpacity);
#endif
}
