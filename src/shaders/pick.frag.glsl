in float mlPickedInstance;
uniform float mlFirstId;
uniform int mlChannel;
// Takes a position, measured from the eye, to a number from 0 to 1 along some axis.
uniform vec4 mlDistancePlane;

// The bytes of a whole number, lowest first.
vec3 mlBytes(float number) {
  vec3 shifted = floor(number / vec3(1.0, 256.0, 65536.0));
  return (shifted - floor(shifted / 256.0) * 256.0) / 255.0;
}

// Only eight bits a channel can be read back everywhere, so each fact takes a pixel of its own.
vec4 mlOutput(vec3 fromEye, vec3 normal, vec3 albedo, vec3 shown) {
  if (mlChannel == 0) return vec4(mlBytes(floor(clamp(dot(mlDistancePlane, vec4(fromEye, 1.0)), 0.0, 1.0) * 16777215.0)), 1.0);
  if (mlChannel == 1) return vec4(mlBytes(mlFirstId + floor(mlPickedInstance + 0.5)), 1.0);
  if (mlChannel == 2) {
    // Ten bits an axis: the high eight in rgb, the low two of each in alpha.
    vec3 steps = floor((normal + 1.0) * 511.0 + 0.5);
    vec3 high = floor(steps / 4.0);
    return vec4(high, dot(steps - high * 4.0, vec3(1.0, 4.0, 16.0))) / 255.0;
  }
  return vec4(mlChannel == 3 ? mlEncode(albedo) : shown, 1.0);
}
