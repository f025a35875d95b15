// The reflectance of a thin film on a surface, as KHR_materials_iridescence takes it from Belcour and Barla (2017).

// Schlick's reflectance where light passes between two indices of refraction.
vec3 mlInterface(vec3 inner, float outer, float cosine) {
  vec3 contrast = (inner - outer) / (inner + outer);
  return mix(contrast * contrast, vec3(1.0), pow(1.0 - cosine, 5.0));
}

// The colour of the fringe at a difference of path in nanometres. The eye's responses are four Gaussians over wave number:
// one each for X, Y and Z, and a second for X. Their Fourier transforms have these heights, frequencies and decays.
vec3 mlFringe(float path, vec3 phase) {
  const vec4 HEIGHT = vec4(0.84659, 1.00022, 1.00112, 0.15387);
  const vec4 FREQUENCY = vec4(0.010562, 0.011280, 0.013876, 0.014074);
  const vec4 DECAY = vec4(1.7085e-7, 3.6733e-7, 2.6104e-7, 1.7877e-7);
  vec4 waves = HEIGHT * cos(FREQUENCY * path + phase.xyzx) * exp(-DECAY * path * path);
  // From XYZ to linear sRGB, by rows.
  return (waves.xyz + vec3(waves.w, 0.0, 0.0)) * mat3(3.24045, -1.53714, -0.49853, -0.96927, 1.87601, 0.04156, 0.05564, -0.20403, 1.05723);
}

// `f0` is the reflectance of what lies under the film, and `cosine` is that of the angle of view.
vec3 mlThinFilm(vec3 f0, float ior, float thickness, float cosine) {
  float within = sqrt(1.0 - (1.0 - cosine * cosine) / (ior * ior));
  vec3 root = sqrt(min(f0, 0.9999));
  vec3 baseIor = (1.0 + root) / (1.0 - root);
  vec3 top = mlInterface(vec3(ior), 1.0, cosine), bottom = mlInterface(baseIor, ior, within);
  // A reflection from a denser medium turns the wave by half a period.
  vec3 phase = 3.14159265 * (1.0 + step(baseIor, vec3(ior)));
  float path = 2.0 * ior * thickness * within;

  vec3 roundTrip = clamp(top * bottom, 1e-5, 0.9999);
  vec3 returned = (1.0 - top) * (1.0 - top) * bottom / (1.0 - roundTrip);
  vec3 fringes = sqrt(roundTrip) * mlFringe(path, phase) + roundTrip * mlFringe(2.0 * path, 2.0 * phase);
  return max(top + returned + 2.0 * (returned + top - 1.0) * fringes, 0.0);
}
