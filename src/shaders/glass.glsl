#ifdef ML_BEHIND
// What lies behind this glass: tone-mapped, in sRGB, premultiplied.
uniform sampler2D mlBehind;
#endif
uniform mat4 mlViewClip;
in float mlCopySize;
// In the units of the mesh.
uniform float mlThickness;
// The optical depth of the whole thickness for each channel, in a copy of size 1.
uniform vec3 mlAbsorbance;
uniform vec2 mlBehindSize;
uniform float mlDispersion;

// How much of the page shows through the pixel.
float mlPageFraction = 0.0;

// Over black in rgb, as linear light, and the fraction that is empty in alpha.
vec4 mlLookBehind(vec2 at) {
#ifdef ML_BEHIND
  vec4 texel = texture(mlBehind, at);
  return vec4(mlDecode(texel.rgb / max(texel.a, 1e-3)) * texel.a, 1.0 - texel.a);
#else
  return vec4(0.0, 0.0, 0.0, 1.0);
#endif
}

vec4 mlLookThrough(vec3 normal, vec3 view, float ior, float roughness, float depth) {
  vec4 exit = mlViewClip * vec4(mlFromEye + refract(-view, normal, 1.0 / max(ior, 1.0)) * mlThickness * mlCopySize * depth, 1.0);
  vec2 at = 0.5 + 0.5 * exit.xy / exit.w;
#ifdef ML_FROSTED
  // A spiral of taps, turned for each pixel, so that there is fine grain in place of ghosts.
  // At most it reaches over a fifth of the picture's height.
  vec2 reach = 0.2 * mlBehindSize.y / mlBehindSize * roughness * roughness * clamp(2.0 * ior - 2.0, 0.0, 1.0);
  float turn = 6.2832 * fract(52.983 * fract(dot(gl_FragCoord.xy, vec2(0.06711, 0.005837))));
  vec2 direction = vec2(cos(turn), sin(turn));
  vec4 behind = vec4(0.0);
  for (float tap = 0.5; tap < 24.0; tap++) {
    direction *= mat2(-0.73737, 0.67549, -0.67549, -0.73737);
    behind += mlLookBehind(at + direction * reach * tap / 24.0) / 24.0;
  }
#else
  // The copy is not filtered, and a lens magnifies it.
  vec2 texel = at * mlBehindSize - 0.5, fraction = fract(texel);
  vec4 ends = (floor(texel).xyxy + vec4(0.5, 0.5, 1.5, 1.5)) / mlBehindSize.xyxy;
  vec4 below = mix(mlLookBehind(ends.xy), mlLookBehind(ends.zy), fraction.x);
  vec4 behind = mix(below, mix(mlLookBehind(ends.xw), mlLookBehind(ends.zw), fraction.x), fraction.y);
#endif
  return behind;
}

// What is behind has been tone-mapped already. The curve's dark end would swallow a faint reflection, so the glass's own
// light is mapped as it would be on top of that.
vec3 mlOnTop(vec3 own, vec3 behind) {
  vec3 under = min(behind, 0.1);
  return mlEncode(mlToneMap(own + under) - mlToneMap(under) + behind);
}

vec3 mlOverBehind(vec3 own, vec3 passed, vec3 normal, vec3 view, float ior, float roughness, float depth) {
  vec4 behind = mlLookThrough(normal, view, ior, roughness, depth);
  vec3 empty = behind.aaa;
#ifdef ML_DISPERSION
  // The dispersion is 20 over the Abbe number. Red is bent the least, and blue the most.
  float spread = (ior - 1.0) * mlDispersion / 40.0;
  vec4 red = mlLookThrough(normal, view, ior - spread, roughness, depth);
  vec4 blue = mlLookThrough(normal, view, ior + spread, roughness, depth);
  behind.rb = vec2(red.r, blue.b);
  empty.rb = vec2(red.a, blue.a);
#endif
  passed *= exp(-mlAbsorbance * mlCopySize * depth);
  // The page has one alpha for all channels. This is exact over white, and keeps the reflections over black.
  vec3 overWhite = mlOnTop(own, passed * (behind.rgb + empty));
#ifndef ML_OUTPUT
  mlPageFraction = -mlMost(mlOnTop(own, passed * behind.rgb) - overWhite);
#endif
  return overWhite - mlPageFraction;
}
