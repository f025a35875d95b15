// A tile of the atlas is what one camera at a light sees. Its first three columns are planes, which take a position
// measured from the eye to the tile's space: right, up, and depth from the near plane. The last holds the tile's half
// width at depth 0, the growth of that with depth, the depth of the far plane, and the tile's place in the atlas.
uniform mat4 mlShadowTile[ML_SHADOW_TILES];
uniform sampler2D mlShadowAtlasDepth;
#ifdef ML_VEILED
uniform sampler2D mlShadowAtlas;
#endif
uniform float mlShadowColumns;
uniform float mlShadowSide;

// Strides of the filter grow until it spans four pixels of the picture, so that an edge is soft at any zoom.
#define ML_MOST_STRIDE 3.0
// The fraction of a tile that leaves the filter room within it.
#define ML_INSIDE 0.95

bool mlTileHolds(mat4 tile, vec3 fromEye) {
  vec3 at = (vec4(fromEye, 1.0) * tile).xyz;
  return max(abs(at.x), abs(at.y)) < ML_INSIDE * (tile[3].x + tile[3].y * at.z);
}

// How much deeper a plane gets for each step to the right and up. One that is nearly edge on is held at a finite slope.
vec2 mlDepthSlope(vec3 normal, vec3 ray) {
  float facing = dot(normal, ray);
  return normal.xy / (facing < 0.0 ? max(-facing, 0.02) : min(-facing, -0.02));
}

// The surface that receives the shadow, round one point of it. Lengths are in texels of its tile. These are not members
// of a struct, since many phones hold those in 16 bits.
vec2 mlTileCorner, mlReceiver;
float mlStride, mlNearness;
// By the shading normal, and by the face's.
vec2 mlSlope, mlFaceSlope;

// The nearness of the caster in a texel, and that of the surface as it continues there. With the second, the bias can be
// small, and contacts have no gap. The third number is the fraction of the light that passes transparent surfaces.
vec3 mlNearnessAt(vec2 tap) {
  vec2 offset = tap - mlReceiver;
  float caster = 1.0 - texelFetch(mlShadowAtlasDepth, ivec2(mlTileCorner + tap), 0).r;
#ifdef ML_VEILED
  float passed = 1.0 - texelFetch(mlShadowAtlas, ivec2(mlTileCorner + tap), 0).a;
#else
  float passed = 1.0;
#endif
  return vec3(caster, max(mlNearness - min(min(dot(mlSlope, offset), dot(mlFaceSlope, offset)), 0.0), 0.0), passed);
}

// x: the fraction of the light that passes at a tap. y: its weight.
vec2 mlTap(float x, float y) {
  vec2 tap = floor(mlReceiver + vec2(x, y) * mlStride) + 0.5;
  vec2 offset = tap - mlReceiver;
  vec2 weights = max(1.0 - offset * offset / (12.25 * mlStride * mlStride), 0.0);
  vec3 nearness = mlNearnessAt(tap);
  return vec2(step(nearness.x, nearness.y) * nearness.z, weights.x * weights.y);
}

// A smooth average of 7 by 7 taps. Most points are far from any edge, which a cross and the corners are enough to show.
float mlAverageTaps() {
  float lit = mlTap(-3.0, -3.0).x + mlTap(3.0, -3.0).x + mlTap(-3.0, 3.0).x + mlTap(3.0, 3.0).x;
  for (float at = -3.0; at < 4.0; at++) lit += mlTap(at, 0.0).x + mlTap(0.0, at).x;
  if (lit == 0.0 || lit == 18.0) return lit / 18.0;
  vec2 sums = vec2(0.0);
  for (float y = -3.0; y < 4.0; y++) {
    for (float x = -3.0; x < 4.0; x++) {
      vec2 tap = mlTap(x, y);
      sums += vec2(tap.x, 1.0) * tap.y;
    }
  }
  return sums.x / sums.y;
}

#ifdef ML_SOFT_SHADOWS
// Percentage-closer soft shadows (Fernando, 2005).
// From 0 to 1, and different for each sample of the picture.
uniform float mlShadowPhase;

#define ML_SOFT_TAPS 24.0

// Two numbers from 0 to 1 that differ from one pixel to the next. The samples of a picture spread each over that range.
vec2 mlGrain() {
  float interleaved = 52.983 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.005837)));
  return fract(vec2(interleaved, dot(gl_FragCoord.xy, vec2(0.75488, 0.56984))) + mlShadowPhase * vec2(1.0, 3.0));
}

// One tap of a spiral round the receiver.
vec2 mlSpiralTap(float index, float radius) {
  float angle = 2.39996 * index + 6.28319 * mlGrain().x;
  return clamp(floor(mlReceiver + vec2(cos(angle), sin(angle)) * radius), 0.0, mlShadowSide - 1.0) + 0.5;
}

// The radius in texels of the light's disc, seen from the receiver, where it passes a caster of that nearness.
float mlDiscRadius(vec4 lens, float spread, float nearness) {
  float texel = (lens.x + lens.y * (1.0 - nearness) * lens.z) * 2.0 / mlShadowSide;
  return min((nearness - mlNearness) * lens.z * spread / texel, 0.5 * mlShadowSide);
}

// The radius of the disc at the casters that stand before it, or 0 where there are none.
float mlPenumbra(vec4 lens, float spread) {
  float widest = mlDiscRadius(lens, spread, 1.0), grain = mlGrain().y;
  vec2 sums = vec2(0.0);
  for (float index = 0.0; index < ML_SOFT_TAPS; index++) {
    // The taps crowd towards the middle, where a caster that touches the receiver would be.
    float radius = widest * pow((index + grain) / ML_SOFT_TAPS, 1.5);
    vec2 tap = mlSpiralTap(index, radius);
    vec3 nearness = mlNearnessAt(tap);
#ifdef ML_VEILED
    // Where no solid stands before the receiver, the veils are the casters.
    if (nearness.x <= nearness.y && nearness.z < 1.0)
      nearness.x = texelFetch(mlShadowAtlas, ivec2(mlTileCorner + tap), 0).r / (1.0 - nearness.z);
#endif
    float disc = mlDiscRadius(lens, spread, nearness.x);
    if (nearness.x > nearness.y && radius < 1.5 * disc + 2.0) sums += vec2(disc, 1.0);
  }
  return sums.x / max(sums.y, 1.0);
}

float mlAverageDisc(float radius) {
  float lit = 0.0, grain = mlGrain().y;
  for (float index = 0.0; index < ML_SOFT_TAPS; index++) {
    vec3 nearness = mlNearnessAt(mlSpiralTap(index, radius * sqrt((index + grain) / ML_SOFT_TAPS)));
    lit += step(nearness.x, nearness.y) * nearness.z;
  }
  return lit / ML_SOFT_TAPS;
}
#endif

// The fraction of a light that reaches a point.
float mlFilterShadow(mat4 tile, float spread, vec3 fromEye, vec3 normal, vec3 face, float pixel) {
  vec3 at = (vec4(fromEye, 1.0) * tile).xyz;
  normal = (vec4(normal, 0.0) * tile).xyz;
  float texel = (tile[3].x + tile[3].y * at.z) * 2.0 / mlShadowSide;
  mlStride = clamp(0.6 * pixel / texel, 1.0, ML_MOST_STRIDE);
  at += normal * texel;
  vec2 across = at.xy / (tile[3].x + tile[3].y * at.z);
  vec3 ray = vec3(across * tile[3].y, 1.0);
  if (dot(normal, ray) > 0.3) return 0.0;

  float scale = texel / tile[3].z;
  float row = floor((tile[3].w + 0.5) / mlShadowColumns);
  mlTileCorner = vec2(tile[3].w - row * mlShadowColumns, row) * mlShadowSide;
  mlReceiver = (across * 0.5 + 0.5) * mlShadowSide;
  mlNearness = 1.0 - at.z / tile[3].z + scale * 0.5;
  mlSlope = mlDepthSlope(normal, ray) * scale;
  mlFaceSlope = mlDepthSlope((vec4(face, 0.0) * tile).xyz, ray) * scale;
#ifdef ML_SOFT_SHADOWS
  float penumbra = mlPenumbra(tile[3], spread);
  if (penumbra > 3.0 * mlStride) return mlAverageDisc(penumbra);
#endif
  return mlAverageTaps();
}

// A light's tiles come finest first, and are tried from the last. Where none holds a point, nothing shadows it.
#define ML_FIND_TILE(index) if (mlTileHolds(mlShadowTile[index], fromEye)) tile = mlShadowTile[index];

float mlUnshadowed(mat4 tile, float spread, vec3 fromEye, vec3 normal) {
  vec3 alongX = dFdx(fromEye), alongY = dFdy(fromEye);
  if (tile[3].z == 0.0) return 1.0;
  vec3 face = cross(mlUnit(alongX), mlUnit(alongY));
  return mlFilterShadow(tile, spread, fromEye, normal, mlUnit(face), min(length(alongX), length(alongY)));
}

// Each light with shadows gets a function of its own, whose loop has constant bounds and can be unrolled.
#define ML_SHADOW_FUNCTION(name, spread, first, last) uniform float spread; float name(vec3 fromEye, vec3 normal) { mat4 tile = mat4(0.0); for (int index = last; index >= first; index--) ML_FIND_TILE(index) return mlUnshadowed(tile, spread, fromEye, normal); }
ML_EACH_SHADOW(ML_SHADOW_FUNCTION)
