// Marches one ray through a volume, from the front. Distances along it are in texels.
uniform mat4 mlClip;
uniform vec3 mlBoxMin;
uniform vec3 mlBoxMax;
// For each brick, how many bricks away the nearest one lies that shows anything.
uniform sampler3D mlGaps;
uniform vec3 mlLastBrick;
uniform float mlStep;
// Takes a way in texels to one whose length is its optical depth at the top of the range.
uniform mat4 mlToOpticalDepth;

// With `max`, the lowest levels fade out, which leaves the background clear.
const float ML_FADED = 0.08;

vec3 mlPlaceAt(float depth) {
  return (mlToTexels * vec4(mlFromEyeAt(depth), 1.0)).xyz;
}

vec3 mlColorOf(float level) {
  return textureLod(mlStops, vec2(level * mlStopScale.x + mlStopScale.y, 0.5), 0.0).rgb;
}

void main() {
  vec3 start = mlPlaceAt(0.0);
  vec3 whole = mlPlaceAt(1.0) - start;
  vec3 way = normalize(whole);
  vec2 span = mlWithinBox(vec2(0.0, length(whole)), start, way, mlBoxMin, mlBoxMax);
  span = mlWithinBox(span, (mlToAxes * vec4(start, 1.0)).xyz, mat3(mlToAxes) * way, mlAxesMin, mlAxesMax);
  span = mlWithinCut(span, start, way, mlCut);
  span.y = min(span.y, mlToSolid(mlToTexels, start, way));
  vec2 slab = mlSlabAlong(mlToTexels, start, way);
#ifndef ML_MAX
  span = vec2(max(span.x, slab.x), min(span.y, slab.y));
#endif

  // Equal steps fill the span exactly.
  float count = span.y > span.x ? ceil((span.y - span.x) / mlStep) : 0.0;
  float stride = (span.y - span.x) / max(count, 1.0);
#ifdef ML_OUTPUT
  float shift = 0.5;
#else
  float shift = mlShift();
#endif
  vec3 pace = way * stride;
  vec3 first = start + way * span.x + pace * shift;
  vec3 perPace = 1.0 / mlNonZero(pace);
  vec3 ahead = step(0.0, perPace);
  float thickness = length(mat3(mlToOpticalDepth) * pace);

  vec3 color = vec3(0.0);
  float through = 1.0;
  // The sample that counts most, and how much.
  float strongest = 0.0;
  float most = 0.0;
  for (float index = 0.0; index < count;) {
    vec3 brick = clamp(floor((first + pace * index) / ML_BRICK), vec3(0.0), mlLastBrick);
    float gap = floor(texelFetch(mlGaps, ivec3(brick), 0).r * 255.0 + 0.5);
    vec3 leaves = ((brick + ahead + (ahead * 2.0 - 1.0) * max(gap - 1.0, 0.0)) * ML_BRICK - first) * perPace;
    float next = min(max(ceil(min(min(leaves.x, leaves.y), leaves.z)), index + 1.0), count);
    // Pixels that are shaded together stay in step if each takes as many samples, so a full brick is left only after those.
    if (gap > 0.0) index = next;
    else
      for (float end = min(index + ML_BRICK, count); index < end; index++) {
        float level = min(mlLevelAt(first + pace * index), 1.0);
#ifdef ML_MAX
        if (level > most) strongest = index;
        most = max(most, level);
#else
        float stopped = through * (1.0 - exp(-thickness * max(level, 0.0)));
        color += stopped * mlColorOf(max(level, 0.0));
#ifdef ML_OUTPUT
        if (through > 0.5 && (stopped > most || through - stopped <= 0.5)) strongest = index;
        most = max(most, stopped);
#endif
        through -= stopped;
#endif
      }
    if (through < ML_UNSEEN || most >= 1.0) break;
  }

  float reached = span.x + (strongest + shift) * stride;
#ifdef ML_MAX
  through = reached > slab.x && reached <= slab.y ? 1.0 - smoothstep(0.0, ML_FADED, most) : 1.0;
  color = mlColorOf(most) * (1.0 - through);
#endif
#ifdef ML_OUTPUT
  if (through > 0.98) discard;
  vec3 fromEye = mix(mlFromEyeAt(0.0), mlFromEyeAt(1.0), reached / length(whole));
  vec4 clipped = mlClip * vec4(fromEye, 1.0);
  // Whatever shows through a thin cloud is picked in its place.
  gl_FragDepth = (1.0 - through) * mlOpacity < 0.5 ? 0.999999 : clipped.z / clipped.w * 0.5 + 0.5;
  vec3 shown = color / (1.0 - through);
  mlFragColor = mlOutput(fromEye, mlUnit(mlToEye.xyz - mlToEye.w * fromEye), mlDecode(shown), shown);
#else
  mlFragColor = vec4(color, 1.0 - through) * mlOpacity;
#endif
}
