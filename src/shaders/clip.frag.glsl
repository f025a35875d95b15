in vec4 mlInBox;
uniform vec3 mlBoxMin;
uniform vec3 mlBoxMax;
// A pixel is drawn if its coverage lies between these.
uniform vec2 mlCoverageKept;

// The fraction of the pixel that lies within the box. It takes derivatives, so it must come before any discard.
float mlClipCoverage() {
  vec3 place = mlInBox.xyz / mlInBox.w;
  vec3 across = dFdx(place), up = dFdy(place);
  vec3 pixels = min(min(place - mlBoxMin, mlBoxMax - place), 1e9) * inversesqrt(max(across * across + up * up, 1e-18));
  return clamp(0.5 + min(pixels.x, min(pixels.y, pixels.z)), 0.0, 1.0);
}

bool mlIsClipped(float coverage) {
  return coverage < mlCoverageKept.x || coverage > mlCoverageKept.y;
}
