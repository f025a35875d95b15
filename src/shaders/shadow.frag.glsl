// A tile of the atlas is what one camera at a light sees. Its first three columns are planes, which take a position
// measured from the eye to the tile's space: right, up, and depth from the near plane. The last holds the tile's half
// width at depth 0, the growth of that with depth, the depth of the far plane, and the tile's place in the atlas.
uniform mat4 mlShadowTile[ML_SHADOW_TILES];
uniform sampler2D mlShadowAtlasDepth;
uniform float mlShadowColumns;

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

// x: 1 if light passes at a tap. y: its weight. The tap is compared with the surface as it continues there, so that the
// bias can be small, and contacts have no gap.
vec2 mlTap(float x, float y) {
  vec2 tap = floor(mlReceiver + vec2(x, y) * mlStride) + 0.5;
  vec2 offset = tap - mlReceiver;
  vec2 weights = max(1.0 - offset * offset / (12.25 * mlStride * mlStride), 0.0);
  float caster = 1.0 - texelFetch(mlShadowAtlasDepth, ivec2(mlTileCorner + tap), 0).r;
  float surface = max(mlNearness - min(min(dot(mlSlope, offset), dot(mlFaceSlope, offset)), 0.0), 0.0);
  return vec2(step(caster, surface), weights.x * weights.y);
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

// The fraction of a light that reaches a point.
float mlFilterShadow(mat4 tile, vec3 fromEye, vec3 normal, vec3 face, float pixel) {
  vec3 at = (vec4(fromEye, 1.0) * tile).xyz;
  normal = (vec4(normal, 0.0) * tile).xyz;
  float texel = (tile[3].x + tile[3].y * at.z) * 2.0 / ML_SHADOW_SIDE;
  mlStride = clamp(0.6 * pixel / texel, 1.0, ML_MOST_STRIDE);
  at += normal * texel;
  vec2 across = at.xy / (tile[3].x + tile[3].y * at.z);
  vec3 ray = vec3(across * tile[3].y, 1.0);
  if (dot(normal, ray) > 0.3) return 0.0;

  float scale = texel / tile[3].z;
  float row = floor((tile[3].w + 0.5) / mlShadowColumns);
  mlTileCorner = vec2(tile[3].w - row * mlShadowColumns, row) * ML_SHADOW_SIDE;
  mlReceiver = (across * 0.5 + 0.5) * ML_SHADOW_SIDE;
  mlNearness = 1.0 - at.z / tile[3].z + scale * 0.5;
  mlSlope = mlDepthSlope(normal, ray) * scale;
  mlFaceSlope = mlDepthSlope((vec4(face, 0.0) * tile).xyz, ray) * scale;
  return mlAverageTaps();
}

// A light's tiles come finest first, and are tried from the last. Where none holds a point, nothing shadows it.
#define ML_FIND_TILE(index) if (mlTileHolds(mlShadowTile[index], fromEye)) tile = mlShadowTile[index];

float mlUnshadowed(mat4 tile, vec3 fromEye, vec3 normal) {
  vec3 alongX = dFdx(fromEye), alongY = dFdy(fromEye);
  if (tile[3].z == 0.0) return 1.0;
  vec3 face = cross(mlUnit(alongX), mlUnit(alongY));
  return mlFilterShadow(tile, fromEye, normal, mlUnit(face), min(length(alongX), length(alongY)));
}

// Each light with shadows gets a function of its own, whose loop has constant bounds and can be unrolled.
#define ML_SHADOW_FUNCTION(name, first, last) float name(vec3 fromEye, vec3 normal) { mat4 tile = mat4(0.0); for (int index = last; index >= first; index--) ML_FIND_TILE(index) return mlUnshadowed(tile, fromEye, normal); }
ML_EACH_SHADOW(ML_SHADOW_FUNCTION)
