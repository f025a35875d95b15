// core/environment/atlas.ts describes the layout.
uniform sampler2D mlAtlas;
uniform vec2 mlAtlasSize;
uniform float mlSkyScale;
uniform mat3 mlToSky;

vec3 mlUnpackLight(vec4 texel) {
  vec3 root = texel.rgb / texel.a;
  return root * root * mlSkyScale;
}

vec2 mlOctahedral(vec3 direction) {
  direction = mlToSky * direction;
  direction /= dot(abs(direction), vec3(1.0)) + 1e-9;
  return 0.5 + 0.5 * (direction.y < 0.0 ? (1.0 - abs(direction.zx)) * (2.0 * step(0.0, direction.xz) - 1.0) : direction.xz);
}

// `shrink` is 3 to the power of minus the level.
vec3 mlSkyLevel(vec2 at, float level, float shrink) {
  vec2 whole = floor((mlAtlasSize.x - 1.0) * vec2(shrink, 1.5 - 1.5 * shrink) + 0.5);
  vec2 texel = at * max(whole.x, 32.0) + vec2(0.5, 16.5 + whole.y + 33.0 * level);
  return mlUnpackLight(texture(mlAtlas, texel / mlAtlasSize));
}

vec3 mlRadiance(vec3 direction, float roughness) {
  vec2 at = mlOctahedral(direction);
  float level = min(floor(roughness * 7.0), 6.0);
  float shrink = exp2(-1.5849625 * level);
  return mix(mlSkyLevel(at, level, shrink), mlSkyLevel(at, level + 1.0, shrink / 3.0), roughness * 7.0 - level);
}

// Over pi. The roughest GGX lobe, seen head on, is the cosine.
vec3 mlIrradiance(vec3 normal) {
  return mlSkyLevel(mlOctahedral(normal), 7.0, 1.0 / 2187.0);
}

// Table 0 is for the specular lobe, and table 1 for sheen: see scripts/studio/brdf-tables.js.
vec4 mlBrdfTable(float table, float cosine, float roughness) {
  return texture(mlAtlas, (15.0 * vec2(sqrt(cosine), roughness) + vec2(0.5 + 16.0 * table, 0.5)) / mlAtlasSize);
}
