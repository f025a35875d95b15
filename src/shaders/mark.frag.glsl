// mark.vert.glsl says what these hold.
in vec4 mlOnLine;
in vec4 mlNeighbours;
in vec4 mlHead;
in vec3 mlDashes;
in vec4 mlNear;
in vec4 mlFar;
in vec4 mlColor;
uniform float mlDepthOnly;
#ifdef ML_OUTPUT
uniform vec4 mlToEye;
#endif

#ifdef ML_COLORMAP
// mlColor.rgb then holds the level at each end, and whether both have one.
uniform vec3 mlOwnColor;
#endif

#define ML_INKED 0.6

// From a pixel to the segment from the origin to `end`.
float mlToSegment(vec2 pixel, vec2 end) {
  return length(pixel - end * clamp(dot(pixel, end) / max(dot(end, end), 1e-12), 0.0, 1.0));
}

// Two segments share a joint along the line that halves it, so that no pixel is blended twice.
bool mlIsNeighbours(vec2 pixel, vec2 neighbour, vec2 outward, float own) {
  if (dot(neighbour, neighbour) < 1e-4) return false;
  // A pixel that lies just on that line goes to the earlier segment.
  return dot(pixel, normalize(neighbour) + outward) > 0.013 * outward.x && mlToSegment(pixel, neighbour) < own + 0.01;
}

// To the outline of a cone with its tip at the origin: its base, an ellipse, and the triangle of tangents to that.
float mlToHead(vec2 pixel) {
  vec2 radii = max(mlHead.zx, 0.05);
  vec2 scaled = (pixel + vec2(mlHead.y, 0.0)) / radii;
  float away = (length(scaled) - 1.0) * length(scaled) / max(length(scaled / radii), 1e-6);
  if (dot(scaled, scaled) < 1e-6) away = -radii.x;
  // That estimate falls short beyond the ends of a flat ellipse.
  away = max(away, abs(pixel.y) - mlHead.x);
  if (mlHead.y <= mlHead.z) return away;
  float ratio = mlHead.z / mlHead.y;
  vec2 tangent = vec2(mlHead.y - mlHead.z * ratio, mlHead.x * sqrt(1.0 - ratio * ratio));
  float toSide = dot(vec2(pixel.x, abs(pixel.y)), normalize(tangent.yx));
  return min(away, max(max(toSide, pixel.x), -pixel.x - tangent.x));
}

void main() {
  vec2 pixel = mlOnLine.xy;
  vec2 end = vec2(mlOnLine.z, 0.0);
  float fraction = clamp(pixel.x / max(end.x, 1e-6), 0.0, 1.0);
  vec4 nearest = mix(mlNear, mlFar, fraction);
#ifdef ML_COLORMAP
  float level = mix(mlColor.r, mlColor.g, fraction * mlFar.w / nearest.w);
  vec3 color = mlMapped(mlOwnColor, vec2(level, 1.0) * mlColor.b);
#else
  vec3 color = mlColor.rgb;
#endif
#ifdef ML_LAYER
  if (!mlIsInLayer()) discard;
#endif
  // A shaft ends inside its head.
  float own = mlToSegment(pixel, end - vec2(mlHead.y * 0.8, 0.0));
  if (mlIsNeighbours(pixel, mlNeighbours.xy, vec2(-1.0, 0.0), own)) discard;
  if (mlIsNeighbours(pixel - end, mlNeighbours.zw - end, vec2(1.0, 0.0), own)) discard;
  float away = own - mlOnLine.w;

#ifndef ML_OUTPUT
  if (mlDashes.z > 0.5) {
    float dashes = mix(mlDashes.x, mlDashes.y, fraction) / nearest.w;
    float perPixel = abs(mlDashes.y - mlDashes.x - dashes * (mlFar.w - mlNear.w)) / nearest.w / max(end.x, 1e-6);
    float intoGap = abs(fract(dashes + 0.5 - ML_INKED * 0.5) - 0.5) - ML_INKED * 0.5;
    away = max(away, intoGap / max(perPixel, 1e-6));
  }
#endif
  if (mlHead.x > 0.0) away = min(away, mlToHead(pixel - end));
  float coverage = clamp(0.5 - away, 0.0, 1.0);
  // A darker rim sets a dot off from a line or a surface of its own colour.
  color *= 1.0 - 0.3 * mlHead.w * clamp(away + mlOnLine.w * 0.25 + 0.5, 0.0, 1.0);

#ifdef ML_OUTPUT
  if (coverage < 0.5 || mlColor.a == 0.0) discard;
  vec3 fromEye = nearest.xyz / nearest.w;
  mlFragColor = mlOutput(fromEye, mlUnit(mlToEye.xyz - mlToEye.w * fromEye), mlDecode(color), color);
#else
  if (coverage * mlColor.a < 0.001 + 0.7 * mlDepthOnly || mlColor.a < 0.99 * mlDepthOnly) discard;
  mlFragColor = vec4(color, 1.0) * mlColor.a * coverage;
#endif
}
