// Appendix B of glTF 2.0, and its extensions. Every BRDF here is times pi, so that a light gives a diffuse surface what
// it gives in the Lambert formula. A map that the material lacks is defined as white.
struct MlFactors {
  float metalness, roughness, occlusionStrength, ior, specular;
  vec3 specularColor;
  float clearcoat, clearcoatRoughness, clearcoatNormalScale;
  vec3 sheenColor;
  float sheenRoughness, transmission, anisotropy, anisotropyRotation;
  float iridescence, iridescenceIor, iridescenceThinnest, iridescenceThickest;
};
uniform MlFactors mlFactors;

// Metal and dielectric, mixed. `base` is the colour of what gets under the surface.
struct MlLayers {
  vec3 normal, view, base, f0, f90;
  float under0, under90, roughness;
  vec3 sheen;
  float sheenRoughness;
  vec3 coatNormal;
  float coat, coatRoughness;
  // The direction in which the surface is rougher, and by how much.
  vec3 grain;
  float anisotropy;
};

float mlSchlick(float cosine) {
  float rest = 1.0 - cosine, square = rest * rest;
  return square * square * rest;
}

float mlFacing(vec3 a, vec3 b) {
  return clamp(dot(a, b), 1e-4, 1.0);
}

// Times n.l. The cross product keeps the peak of a smooth surface, which 1 - (n.h)^2 would round away.
float mlGgx(vec3 normal, vec3 view, vec3 toLight, vec3 halfway, float roughness) {
  float alpha = roughness * roughness, alpha2 = alpha * alpha;
  float nl = max(dot(normal, toLight), 0.0), nv = mlFacing(normal, view), nh = dot(normal, halfway);
  vec3 off = cross(normal, halfway);
  float peak = alpha / max(dot(off, off) + alpha2 * nh * nh, alpha2);
  return peak * peak * 0.5 * nl / (nv * sqrt(mix(nl * nl, 1.0, alpha2)) + nl * sqrt(mix(nv * nv, 1.0, alpha2)));
}

#ifdef ML_ANISOTROPY
// The same, with a wider lobe along the grain.
float mlStretchedGgx(MlLayers m, vec3 toLight, vec3 halfway) {
  float alpha = m.roughness * m.roughness;
  vec3 widths = vec3(mix(alpha, 1.0, m.anisotropy * m.anisotropy), alpha, 1.0);
  mat3 frame = mat3(m.grain, cross(m.normal, m.grain), m.normal);
  vec3 slope = halfway * frame / widths;
  float nl = max(dot(m.normal, toLight), 0.0), nv = mlFacing(m.normal, m.view), spread = dot(slope, slope);
  float masking = nl * length(m.view * frame * widths) + nv * length(toLight * frame * widths);
  return 0.5 * nl / max(masking * widths.x * widths.y * spread * spread, 1e-12);
}

// A stretched lobe reflects the sky as a cylinder across the grain would.
vec3 mlStretchedNormal(MlLayers m) {
  vec3 across = cross(m.normal, m.grain);
  float kept = pow(1.0 - m.anisotropy * (1.0 - m.roughness), 4.0);
  return mlUnit(mix(mlUnit(m.view - across * dot(across, m.view)), m.normal, kept));
}
#endif

#ifdef ML_SHEEN
float mlSheenCurve(float x, float blend) {
  vec4 k = mix(vec4(21.5473, 3.82987, 0.19823, -1.9776), vec4(25.3245, 3.32435, 0.16801, -1.27393), blend);
  return k.x / (1.0 + k.y * pow(max(x, 1e-9), k.z)) + k.w * x + mix(-4.32054, -4.85967, blend);
}

float mlSheenLambda(float cosine, float alpha) {
  float blend = (1.0 - alpha) * (1.0 - alpha), curve = mlSheenCurve(min(cosine, 1.0 - cosine), blend);
  return exp(cosine < 0.5 ? curve : 2.0 * mlSheenCurve(0.5, blend) - curve);
}
#endif

vec3 mlDirect(MlLayers m, vec3 power, vec3 toLight) {
  power /= max(dot(toLight, toLight), 1e-30);
  toLight = mlUnit(toLight);
  vec3 halfway = mlUnit(toLight + m.view);
  float nl = clamp(dot(m.normal, toLight), 0.0, 1.0), grazing = mlSchlick(dot(m.view, halfway));
  vec3 sum = m.base * (1.0 - mix(m.under0, m.under90, grazing)) * nl;
#ifdef ML_ANISOTROPY
  float lobe = mlStretchedGgx(m, toLight, halfway);
#else
  float lobe = mlGgx(m.normal, m.view, toLight, halfway, m.roughness);
#endif
  sum += mix(m.f0, m.f90, grazing) * lobe;
#ifdef ML_SHEEN
  float nv = mlFacing(m.normal, m.view), nh = dot(m.normal, halfway), alpha = m.sheenRoughness * m.sheenRoughness;
  float density = (1.0 + 0.5 / alpha) * pow(max(1.0 - nh * nh, 1e-9), 0.5 / alpha);
  sum *= 1.0 - mlMost(m.sheen) * max(mlBrdfTable(1.0, nv, m.sheenRoughness).r, mlBrdfTable(1.0, nl, m.sheenRoughness).r);
  sum += m.sheen * sign(nl) * density / (4.0 * nv * (1.0 + mlSheenLambda(nv, alpha) + mlSheenLambda(nl, alpha)));
#endif
#ifdef ML_CLEARCOAT
  sum = mix(sum, vec3(mlGgx(m.coatNormal, m.view, toLight, halfway, m.coatRoughness)), m.coat);
#endif
  return power * sum;
}

// The light under a specular lobe, whose row of the table says where and how blurred to look. A rough lobe has a long
// tail towards the normal, for which the irradiance stands in.
vec3 mlReflected(vec3 normal, vec3 view, float roughness, vec4 table, vec3 irradiance) {
#ifdef ML_SKY
  vec3 peak = mlRadiance(mix(normal, reflect(-view, normal), table.b), table.a);
  return mix(peak, irradiance, min(1.35 * roughness * roughness * roughness, 0.7));
#else
  return irradiance;
#endif
}

// No smoother than its normal turns within a pixel, where a reflection would sparkle.
float mlResolved(float roughness, vec3 given) {
  return clamp(max(roughness, sqrt(0.2 * length(fwidth(given)))), 0.03, 1.0);
}

#define ML_ADD_DIRECT(i) sum += mlDirect(m, ML_POWER(i, mlFromEye), ML_TO_LIGHT(i, mlFromEye));

vec3 mlShadePhysical(vec3 color, vec3 given, vec3 normal, vec3 bent, vec3 view, vec2 uv) {
  MlLayers m;
  m.normal = bent;
  m.view = view;
  float metalness = mlFactors.metalness * ML_METALNESS_MAP.b, nv = mlFacing(bent, view);
#ifdef ML_GLOSSINESS
  m.roughness = 1.0 - (1.0 - mlFactors.roughness) * ML_ROUGHNESS_MAP.a;
#else
  m.roughness = mlFactors.roughness * ML_ROUGHNESS_MAP.g;
#endif
  m.roughness = mlResolved(m.roughness, given);
  float contrast = (mlFactors.ior - 1.0) / (mlFactors.ior + 1.0);
  m.under90 = mlFactors.specular * ML_SPECULAR_MAP.a;
  vec3 dielectric = min(contrast * contrast * mlFactors.specularColor * ML_SPECULAR_COLOR_MAP.rgb, 1.0) * m.under90;
  m.under0 = mlMost(dielectric);
  m.f0 = mix(dielectric, color, metalness);
  m.f90 = vec3(mix(m.under90, 1.0, metalness));
  m.base = color * (1.0 - metalness);
#ifdef ML_IRIDESCENCE
  // The film's reflectance is that at the angle of view, and so takes the place of both ends of Schlick's curve.
  float thickness = mix(mlFactors.iridescenceThinnest, mlFactors.iridescenceThickest, ML_IRIDESCENCE_THICKNESS_MAP.g);
  float film = mlFactors.iridescence * ML_IRIDESCENCE_MAP.r * smoothstep(0.0, 10.0, thickness);
  vec3 onDielectric = mlThinFilm(dielectric, mlFactors.iridescenceIor, thickness, nv);
  vec3 filmed = mix(onDielectric, mlThinFilm(color, mlFactors.iridescenceIor, thickness, nv), metalness);
  m.f0 = mix(m.f0, filmed, film);
  m.f90 = mix(m.f90, filmed, film);
  m.under0 = mix(m.under0, mlMost(onDielectric), film);
  m.under90 = mix(m.under90, mlMost(onDielectric), film);
#endif
#ifdef ML_ANISOTROPY
  vec2 turn = vec2(cos(mlFactors.anisotropyRotation), sin(mlFactors.anisotropyRotation));
#ifdef ML_ANISOTROPY_AT
  turn = mat2(turn, -turn.y, turn.x) * (2.0 * ML_ANISOTROPY_MAP.rg - 1.0);
#endif
  vec3 grain = mlBend(given, normal, vec4(0.5 + 0.5 * turn, 0.5, 1.0), vec2(uv.x, -uv.y), 1.0);
  m.grain = mlUnit(grain - bent * dot(grain, bent));
  // A mesh with neither tangents nor texture coordinates has no grain.
  m.anisotropy = mlFactors.anisotropy * ML_ANISOTROPY_MAP.b * length(m.grain);
  if (m.anisotropy == 0.0) m.grain = mlUnit(cross(bent, abs(bent.x) < 0.5 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0)));
  vec3 mirror = mlStretchedNormal(m);
#else
  vec3 mirror = bent;
#endif

#ifdef ML_SKY
  vec3 irradiance = mlIrradiance(bent);
#else
  vec3 irradiance = vec3(mlAmbient);
#endif
  vec4 table = mlBrdfTable(0.0, nv, m.roughness);
  vec3 once = m.f0 * table.r + (m.f90 - m.f0) * table.g * table.g;
  // What the facets mask is scattered again, after Fdez-Aguera (2019).
  vec3 lost = (1.0 - table.r) * (m.f0 + (m.f90 - m.f0) / 21.0);
  vec3 again = once * lost / (1.0 - lost);
#ifdef ML_GLASS
  float transmission = mlFactors.transmission * ML_TRANSMISSION_MAP.r;
  vec3 passed = m.base * transmission * (1.0 - m.under0 * table.r - (m.under90 - m.under0) * table.g * table.g);
  m.base *= 1.0 - transmission;
#else
  vec3 passed = vec3(0.0);
#endif
  // A fit to the mean of Schlick's factor under the cosine.
  float grazing = 0.028 * (1.0 - nv) * (1.0 - nv) * (1.0 - nv);
  vec3 sum = once * mlReflected(mirror, view, m.roughness, table, irradiance);
  sum += (again + m.base * (1.0 - mix(m.under0, m.under90, grazing))) * irradiance;
  vec3 emitted = mlEmission();

#ifdef ML_SHEEN
  m.sheen = mlFactors.sheenColor * ML_SHEEN_COLOR_MAP.rgb;
  m.sheenRoughness = max(mlFactors.sheenRoughness * ML_SHEEN_ROUGHNESS_MAP.a, 0.07);
  vec3 caught = m.sheen * mlBrdfTable(1.0, nv, m.sheenRoughness).r;
  sum = sum * (1.0 - mlMost(caught)) + caught * irradiance;
  passed *= 1.0 - mlMost(caught);
#endif
#ifdef ML_CLEARCOAT
  m.coatNormal = normal;
#ifdef ML_CLEARCOAT_NORMAL_AT
  m.coatNormal = mlBend(given, normal, ML_CLEARCOAT_NORMAL_MAP, ML_CLEARCOAT_NORMAL_AT, mlFactors.clearcoatNormalScale);
#endif
  m.coatRoughness = mlResolved(mlFactors.clearcoatRoughness * ML_CLEARCOAT_ROUGHNESS_MAP.g, given);
  nv = mlFacing(m.coatNormal, view);
  m.coat = mlFactors.clearcoat * ML_CLEARCOAT_MAP.r * mix(0.04, 1.0, mlSchlick(nv));
  table = mlBrdfTable(0.0, nv, m.coatRoughness);
  sum = mix(sum, mlReflected(m.coatNormal, view, m.coatRoughness, table, irradiance), m.coat);
  emitted *= 1.0 - m.coat;
  passed *= 1.0 - m.coat;
#endif
  sum *= mix(1.0, ML_OCCLUSION_MAP.r, mlFactors.occlusionStrength);
#ifdef ML_OCCLUDED
  sum *= mlOpenness(mlFromEye);
#endif
  ML_EACH_LIGHT(ML_ADD_DIRECT)

#ifdef ML_GLASS
  return mlOverBehind(sum + emitted, passed, bent, view, mlFactors.ior, m.roughness, ML_THICKNESS_MAP.g);
#else
  return mlEncode(mlToneMap(sum + emitted));
#endif
}
