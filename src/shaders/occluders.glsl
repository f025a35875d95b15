// The normal and the depth of the nearest opaque surface at each pixel.
uniform sampler2D mlOccluders;
uniform sampler2D mlOccludersDepth;
uniform vec2 mlViewport;
// From a place on the target, with z = 1, to where its ray meets the near plane, and the way on to the far one.
// Both are in units of the reach of occlusion.
uniform mat3 mlRayStart;
uniform mat3 mlRaySpan;
// At a depth d, the reach is one over x + y d pixels long.
uniform vec2 mlReachInPixels;

ivec2 mlWithin(ivec2 pixel) {
  return clamp(pixel, ivec2(0), ivec2(mlViewport) - 1);
}

float mlDepthAt(ivec2 pixel) {
  return texelFetch(mlOccludersDepth, pixel, 0).r;
}

vec3 mlPositionAt(ivec2 pixel, float depth) {
  vec3 place = vec3((vec2(pixel) + 0.5) / mlViewport, 1.0);
  return mlRayStart * place + mlRaySpan * place * depth;
}

vec3 mlNormalAt(ivec2 pixel) {
  return mlUnit(texelFetch(mlOccluders, pixel, 0).rgb * 2.0 - 1.0);
}
