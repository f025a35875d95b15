// Marches one ray through clouds that overlap. Each array holds what volume.frag.glsl and rays.frag.glsl say of one cloud.
precision highp sampler3D;
uniform sampler3D mlTexels[ML_CLOUDS];
uniform sampler3D mlKnown[ML_CLOUDS];
uniform sampler2D mlStops[ML_CLOUDS];
uniform vec3 mlStopScale[ML_CLOUDS];
uniform vec3 mlPerTexel[ML_CLOUDS];
uniform vec4 mlToLevel[ML_CLOUDS];
uniform mat4 mlToTexels[ML_CLOUDS];
uniform vec4 mlCut[ML_CLOUDS];
uniform mat4 mlToAxes[ML_CLOUDS];
uniform vec3 mlAxesMin[ML_CLOUDS];
uniform vec3 mlAxesMax[ML_CLOUDS];
uniform vec3 mlBoxMin[ML_CLOUDS];
uniform vec3 mlBoxMax[ML_CLOUDS];
uniform mat4 mlToOpticalDepth[ML_CLOUDS];
uniform float mlStep[ML_CLOUDS];
uniform float mlOpacity[ML_CLOUDS];
uniform float mlHasUnknown[ML_CLOUDS];

// The ray in each cloud's texels, and the cloud's optical depth for a unit of the ray.
vec3 mlStarts[ML_CLOUDS], mlWays[ML_CLOUDS];
vec2 mlSpans[ML_CLOUDS];
float mlThickness[ML_CLOUDS];
// What each would let through at full opacity.
float mlThrough[ML_CLOUDS];

// The colour of one step of one cloud, times the optical depth that it adds, and that depth.
vec4 mlAbsorb(int i, sampler3D texels, sampler3D known, sampler2D stops, float at, float stride) {
  if (at < mlSpans[i].x || at > mlSpans[i].y) return vec4(0.0);
  vec3 place = (mlStarts[i] + mlWays[i] * at + 0.5) * mlPerTexel[i];
  if (mlHasUnknown[i] > 0.0 && textureLod(known, place, 0.0).r < 0.01) return vec4(0.0);
  float level = textureLod(texels, place, 0.0).r * mlToLevel[i].x + mlToLevel[i].y;
  if (mlToLevel[i].z != 0.0) level = log2(max(level, 1e-30)) * mlToLevel[i].z + mlToLevel[i].w;
  if (level <= 0.0) return vec4(0.0);
  level = min(level, 1.0);
  float before = max(mix(1.0, mlThrough[i], mlOpacity[i]), 1e-9);
  mlThrough[i] *= exp(-mlThickness[i] * stride * level);
  float depth = log(before / max(mix(1.0, mlThrough[i], mlOpacity[i]), 1e-9));
  return vec4(textureLod(stops, vec2(level * mlStopScale[i].x + mlStopScale[i].y, 0.5), 0.0).rgb, 1.0) * depth;
}

// A sampler's index must be a constant.
#define ML_ABSORB(i) + mlAbsorb(i, mlTexels[i], mlKnown[i], mlStops[i], at, stride)

void main() {
  vec3 start = mlFromEyeAt(0.0);
  vec3 whole = mlFromEyeAt(1.0) - start;
  vec3 way = normalize(whole);
  vec2 slab = mlSlabAlong(mat4(1.0), start, way);
  vec2 seen = vec2(max(slab.x, 0.0), min(min(slab.y, length(whole)), mlToSolid(mat4(1.0), start, way)));
  for (int i = 0; i < ML_CLOUDS; i++) {
    vec3 from = mlStarts[i] = (mlToTexels[i] * vec4(start, 1.0)).xyz;
    vec3 own = mlWays[i] = mat3(mlToTexels[i]) * way;
    vec2 span = mlWithinBox(seen, from, own, mlBoxMin[i], mlBoxMax[i]);
    span = mlWithinBox(span, (mlToAxes[i] * vec4(from, 1.0)).xyz, mat3(mlToAxes[i]) * own, mlAxesMin[i], mlAxesMax[i]);
    span = mlWithinCut(span, from, own, mlCut[i]);
    mlSpans[i] = span.y > span.x ? span : vec2(-1.0);
    mlThickness[i] = length(mat3(mlToOpticalDepth[i]) * own);
    mlThrough[i] = 1.0;
  }

  vec3 color = vec3(0.0);
  float through = 1.0, reached = 0.0, shift = mlShift();
  // From each place where the ray enters or leaves a cloud to the next, in the steps of the finest cloud there.
  for (int stretch = 0; stretch < 2 * ML_CLOUDS; stretch++) {
    float end = 1e30, finest = 1e30;
    for (int i = 0; i < ML_CLOUDS; i++) {
      if (mlSpans[i].x > reached) end = min(end, mlSpans[i].x);
      else if (mlSpans[i].y > reached) {
        end = min(end, mlSpans[i].y);
        finest = min(finest, mlStep[i] / length(mlWays[i]));
      }
    }
    float count = finest < 1e30 ? ceil((end - reached) / finest) : 0.0;
    float stride = (end - reached) / max(count, 1.0);
    for (float index = 0.0; index < count && through > ML_UNSEEN; index++) {
      float at = reached + (index + shift) * stride;
      vec4 absorbed = vec4(0.0) ML_EACH_CLOUD(ML_ABSORB);
      float stopped = through * (1.0 - exp(-absorbed.a));
      color += stopped * absorbed.rgb / max(absorbed.a, 1e-9);
      through -= stopped;
    }
    reached = end;
  }
  mlFragColor = vec4(color, 1.0 - through);
}
