// Depth peeling (Everitt, 2001): only what lies behind the last layer is drawn, and the depth test finds the next.
uniform sampler2D mlLastLayer;
// 0 for the first layer, and when fragments are only counted.
uniform float mlHasLastLayer;

bool mlIsInLayer() {
  // Surfaces in one plane differ by the rounding of their vertices. They make one layer, and blend in their own order.
  float slack = 0.15 * fwidth(gl_FragCoord.z) + 3e-7;
  return mlHasLastLayer == 0.0 || gl_FragCoord.z > texelFetch(mlLastLayer, ivec2(gl_FragCoord.xy), 0).r + slack;
}

vec4 mlOutput(vec3 fromEye, vec3 normal, vec3 albedo, vec3 shown) {
  return vec4(1.0 / 255.0);
}
