// Our own names start with "ml", so that an author's cannot clash with them.
precision highp float;
precision highp int;
// Samplers default to lowp, which some phones hold in 16 bits.
precision highp sampler2D;

#ifdef ML_INSTANCED
#define ML_PER_INSTANCE in
#else
#define ML_PER_INSTANCE uniform
#endif

uniform float time;

vec3 mlDecode(vec3 srgb) {
  return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
}

vec3 mlEncode(vec3 linear) {
  linear = clamp(linear, 0.0, 1.0);
  return mix(linear * 12.92, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear));
}

// Unlike normalize(), this leaves a zero vector zero.
vec3 mlUnit(vec3 v) {
  return v * inversesqrt(max(dot(v, v), 1e-36));
}
