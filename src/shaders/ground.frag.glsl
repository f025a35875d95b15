uniform sampler2D mlGround;
// From a tile's clip space to that of the whole picture: xy scales, and zw moves.
uniform vec4 mlToWhole;
in vec2 mlOnGround;
in vec3 mlOnScreen;

void main() {
  vec3 kept = 1.0 - texture(mlGround, mlOnGround).rgb * vec3(0.5, 0.4, 0.4);
  // It fades before the picture's border, which would otherwise show as a cut on the page.
  vec2 inside = smoothstep(0.0, 0.15, 1.0 - abs(mlOnScreen.xy / mlOnScreen.z * mlToWhole.xy + mlToWhole.zw));
  mlFragColor = vec4(0.0, 0.0, 0.0, (1.0 - kept.r * kept.g * kept.b) * inside.x * inside.y);
}
