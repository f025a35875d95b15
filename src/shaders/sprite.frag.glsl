in vec4 mlColor;
in vec2 mlOnSprite;
#ifdef ML_TEXTURE
uniform sampler2D mlTexture;
#endif

void main() {
  vec2 at = mlOnSprite;
#ifndef ML_QUADS
  at += (gl_PointCoord - 0.5) * vec2(2.0, -2.0);
#endif
  vec4 color = mlColor;
#ifdef ML_TEXTURE
  vec4 texel = texture(mlTexture, at * vec2(0.5, -0.5) + 0.5);
  color *= vec4(texel.rgb, 1.0) * texel.a * step(max(abs(at.x), abs(at.y)), 1.0);
#endif
#ifdef ML_ROUND
  color *= 1.0 - smoothstep(0.25, 1.0, dot(at, at));
#endif
#ifdef ML_LAYER
  if (!mlIsInLayer()) discard;
#endif
  mlFragColor = color;
}
