uniform sampler2D mlStops;
// x and y take a level to the texture's coordinate. z: 0 keeps the colour that there is.
uniform vec3 mlStopScale;
uniform vec3 mlNoValue;
// x and y take a level to a count of level lines. z: their width in pixels, or 0. w: 1 if a level has a plateau.
uniform vec4 mlContours;

// The last level looked up, and whether there was one, for a pass that reads it back.
vec2 mlLevelRead;

// Both in sRGB. It takes derivatives, so it must come before any discard.
vec3 mlMapped(vec3 color, vec2 given) {
  float level = given.x / max(given.y, 1e-6);
  mlLevelRead = vec2(level, given.y);
  vec3 mapped = texture(mlStops, vec2(clamp(level, 0.0, 1.0) * mlStopScale.x + mlStopScale.y, 0.5)).rgb;
  color = mix(color, given.y < 0.5 ? mlNoValue : mapped, mlStopScale.z);

  float count = level * mlContours.x + mlContours.y;
  float perPixel = length(vec2(dFdx(count), dFdy(count)));
  float pixels = abs(fract(count + 0.5) - 0.5) / max(perPixel, 1e-9);
  // A line on a plateau's own level would run along both its rims. So it lies just on the lower side of its level.
  if (mlContours.w > 0.0) pixels = abs((1.0 - fract(count)) / max(perPixel, 1e-9) - mlContours.z * 0.5 - 0.5);
  // No line lies on a plateau, and lines too close to tell apart fade away.
  float line = clamp(mlContours.z * 0.5 + 0.5 - pixels, 0.0, 1.0) * step(1e-5, perPixel) * step(0.5, given.y);
  line *= 1.0 - smoothstep(0.3, 0.8, perPixel * mlContours.z);
  vec3 ink = dot(color, vec3(0.3, 0.59, 0.11)) < 0.15 ? color + 0.3 : color * 0.4;
  return mix(color, ink, line);
}

#ifndef ML_MARKS
in vec2 mlLevel;

void mlApplyColormap(inout vec4 color) {
  color.rgb = mlDecode(mlMapped(mlEncode(color.rgb), mlLevel));
}
#endif
