// Takes a level to a number from 0 to 1.
uniform vec2 mlLevelScale;

// That number in 24 bits, lowest first. Alpha is 1, or a half where there is no value.
vec4 mlOutput(vec3 fromEye, vec3 normal, vec3 albedo, vec3 shown) {
  float number = floor(clamp(mlLevelRead.x * mlLevelScale.x + mlLevelScale.y, 0.0, 1.0) * 16777215.0);
  vec3 shifted = floor(number / vec3(1.0, 256.0, 65536.0));
  return vec4((shifted - floor(shifted / 256.0) * 256.0) / 255.0, mlLevelRead.y < 0.5 ? 0.5 : 1.0);
}
