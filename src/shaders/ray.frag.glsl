// The ray through a pixel. A span is where it enters something and where it leaves, in lengths of its way from its start.
in vec2 mlOnScreen;
uniform mat4 mlUnclip;
uniform vec2 mlViewport;
uniform sampler2D mlNearestSolid;
uniform bool mlHasSolids;
#ifdef ML_SLICE
uniform vec4 mlDepthOfPlace;
uniform vec2 mlSliceDepths;
#endif

const float ML_UNSEEN = 0.002;

vec3 mlFromEyeAt(float depth) {
  vec4 point = mlUnclip * vec4(mlOnScreen, depth * 2.0 - 1.0, 1.0);
  return point.xyz / point.w;
}

vec3 mlNonZero(vec3 way) {
  return mix(way, vec3(1e-20), lessThan(abs(way), vec3(1e-20)));
}

vec2 mlWithinBox(vec2 span, vec3 start, vec3 way, vec3 low, vec3 high) {
  vec3 a = (low - start) / mlNonZero(way);
  vec3 b = (high - start) / mlNonZero(way);
  vec3 enters = min(a, b);
  vec3 leaves = max(a, b);
  return vec2(max(max(span.x, enters.x), max(enters.y, enters.z)), min(min(span.y, leaves.x), min(leaves.y, leaves.z)));
}

vec2 mlWithinCut(vec2 span, vec3 start, vec3 way, vec4 plane) {
  float towards = mlNonZero(vec3(dot(plane.xyz, way))).x;
  float cut = -dot(plane, vec4(start, 1.0)) / towards;
  return towards > 0.0 ? vec2(span.x, min(span.y, cut)) : vec2(max(span.x, cut), span.y);
}

// `toRay` takes a position, measured from the eye, to the space of the ray, whose way is of unit length.
float mlToDepth(float depth, mat4 toRay, vec3 start, vec3 way) {
  return dot((toRay * vec4(mlFromEyeAt(depth), 1.0)).xyz - start, way);
}

float mlToSolid(mat4 toRay, vec3 start, vec3 way) {
  return mlHasSolids ? mlToDepth(textureLod(mlNearestSolid, gl_FragCoord.xy / mlViewport, 0.0).r, toRay, start, way) : 1e30;
}

// Between transparent surfaces or slices of particles, each slab draws the part of the ray that lies in it.
vec2 mlSlabAlong(mat4 toRay, vec3 start, vec3 way) {
  vec2 slab = vec2(-1e30, 1e30);
#ifdef ML_LAYER
  float before = texelFetch(mlLayerBefore, ivec2(gl_FragCoord.xy), 0).r;
  float within = texelFetch(mlLayerWithin, ivec2(gl_FragCoord.xy), 0).r;
  if (mlHasLayers.x > 0.0) slab.x = before < 1.0 ? mlToDepth(before, toRay, start, way) : 1e30;
  if (mlHasLayers.y > 0.0 && within < 1.0 && !mlIsLastSlab) slab.y = mlToDepth(within, toRay, start, way);
#endif
#ifdef ML_SLICE
  vec4 near = vec4(mlFromEyeAt(0.0), 1.0), far = vec4(mlFromEyeAt(1.0), 1.0);
  vec2 fractions = (mlSliceDepths - dot(mlDepthOfPlace, near)) / dot(mlDepthOfPlace, far - near);
  vec2 slice = mix(vec2(dot((toRay * near).xyz - start, way)), vec2(dot((toRay * far).xyz - start, way)), fractions);
  slab = vec2(max(slab.x, slice.x), min(slab.y, slice.y));
#endif
  return slab;
}

// Neighbouring pixels take their samples at different places within a step, which leaves no bands (interleaved gradient
// noise: Jimenez, 2014).
float mlShift() {
  return fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
}
