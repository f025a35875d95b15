// For each slot in use, ML_<SLOT>_MAP is defined as its texel, in linear values. It holds once mlApplyMaps has run.
struct MlMap {
  mat3 transform;
  bool usesSecondUv;
};

#ifdef ML_SECOND_UV
in vec2 mlSurfaceSecondUv;
#endif

vec4 mlRead(sampler2D image, MlMap map, vec2 uv, out vec2 at) {
#ifdef ML_SECOND_UV
  if (map.usesSecondUv) uv = mlSurfaceSecondUv;
#endif
  at = (map.transform * vec3(uv, 1.0)).xy;
  return texture(image, at);
}

#define ML_DECLARE_MAP(image, map, at, texel) uniform sampler2D image; uniform MlMap map; vec2 at; vec4 texel;
#define ML_READ_MAP(image, map, at, texel) texel = mlRead(image, map, uv, at);
ML_EACH_MAP(ML_DECLARE_MAP)
uniform bool mlMaskHasAlpha;
#ifdef ML_DECAL_AT
// 1 along each axis on which the decal ends at the border of its image.
uniform vec2 mlDecalClip;
#endif

void mlApplyMaps(inout vec4 color, vec2 uv) {
  ML_EACH_MAP(ML_READ_MAP)
#if defined(ML_DECAL_AT)
  vec2 inside = 1.0 - mlDecalClip * step(0.5001, abs(ML_DECAL_AT - 0.5));
  color.rgb = mix(color.rgb, ML_COLOR_MAP.rgb, ML_COLOR_MAP.a * inside.x * inside.y);
#elif defined(ML_COLOR_MAP)
  color *= ML_COLOR_MAP;
#endif
#ifdef ML_OPACITY_MAP
  color.a *= mlMaskHasAlpha ? ML_OPACITY_MAP.a : ML_OPACITY_MAP.g;
#endif
}
