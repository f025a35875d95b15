in vec3 mlSmoothNormal;
in vec2 mlSurfaceUv;
in vec4 mlColor;
#ifdef ML_SRGB_COLORS
in vec3 mlSrgbColor;
#endif
// The direction to the eye is this, less w times the position: w is 0 in an orthographic view.
uniform vec4 mlToEye;
#ifdef ML_SECTION
in float mlBeyond;
#endif
#ifdef ML_CUTOFF
uniform float mlCutoff;
#endif

void main() {
#ifdef ML_CLIP
  float inBox = mlClipCoverage();
#endif
  vec4 color = mlColor;
#ifdef ML_SRGB_COLORS
  color.rgb *= mlDecode(clamp(mlSrgbColor, 0.0, 1.0));
#endif
#ifdef ML_MAPS
  mlApplyMaps(color, mlSurfaceUv);
#endif
#ifdef ML_COLORMAP
  mlApplyColormap(color);
#endif

  vec3 view = mlToEye.xyz - mlToEye.w * mlFromEye;
#ifdef ML_POINTS
  if (length(gl_PointCoord - 0.5) > 0.5) discard;
  vec3 face = view;
#else
  // This faces the eye whatever the winding, so either side of a surface is lit.
  vec3 face = cross(dFdx(mlFromEye), dFdy(mlFromEye));
#endif
#ifdef ML_FLAT
  vec3 given = mlUnit(face);
#else
  vec3 given = mlUnit(dot(mlSmoothNormal, mlSmoothNormal) > 1e-12 ? mlSmoothNormal : face);
#endif
  vec3 normal = dot(given, face) < 0.0 ? -given : given;
#ifdef ML_BENT
  vec3 bent = mlBend(given, normal, ML_NORMAL_MAP, ML_NORMAL_AT, mlNormalScale);
#else
  vec3 bent = normal;
#endif

#if defined(ML_NORMALS)
  vec3 shown = given * 0.5 + 0.5;
#elif defined(ML_UV)
  vec3 shown = vec3(mlSurfaceUv - floor(mlSurfaceUv) * step(0.501, abs(mlSurfaceUv - 0.5)), 0.0);
#elif defined(ML_SHADE)
  vec4 shaded = shade(Surface(mlFromEye + mlWorldEye, bent, mlSurfaceUv, color.rgb, mlUnit(view)));
  vec3 shown = ML_SHOW(shaded.rgb);
  color.a *= clamp(shaded.a, 0.0, 1.0);
#elif defined(ML_BULB)
  // A dark rim keeps a white bulb visible on a white page.
  vec3 shown = mlEncode(color.rgb * mix(0.12, 1.0, smoothstep(0.5, 0.7, dot(normal, mlUnit(view)))));
#elif defined(ML_UNLIT)
  vec3 shown = mlEncode(color.rgb);
#elif defined(ML_PHYSICAL)
  vec3 shown = mlShadePhysical(color.rgb, given, normal, bent, mlUnit(view), mlSurfaceUv);
#else
  vec3 shown = ML_SHOW(color.rgb * mlLight(mlFromEye, bent));
#endif

#ifdef ML_CUT_FACE
  shown *= mlCutShade(mlSurfaceUv);
#endif
#ifdef ML_LAYER
  if (!mlIsInLayer()) discard;
#endif
#ifdef ML_CLIP
  if (mlIsClipped(inBox)) discard;
#endif
#ifdef ML_SECTION
  if (mlBeyond > 0.0) discard;
#endif
#ifdef ML_CUTOFF
  if (color.a < mlCutoff) discard;
#endif
#if defined(ML_OUTPUT)
  mlFragColor = mlOutput(mlFromEye, normal, color.rgb, shown);
#ifdef ML_VEIL
  mlFragColor *= color.a;
#endif
#elif defined(ML_BLEND)
  mlFragColor = vec4(shown, 1.0) * color.a;
#else
  mlFragColor = vec4(shown, 1.0);
#endif
#ifdef ML_GLASS
  mlFragColor.a *= 1.0 - mlPageFraction;
#endif
#if defined(ML_CLIP) && !defined(ML_OUTPUT)
  mlFragColor *= inBox;
#endif
}
