uniform vec3 mlEye;
uniform mat4 mlClip;
uniform vec2 mlViewport;
// x: pixels for a world unit at w = 1. y: the largest point that the GPU draws.
uniform vec2 mlPointScale;
out vec4 mlColor;
// The sprite spans -1 to 1. For a point this is where its middle falls; for a quad, where the pixel does.
out vec2 mlOnSprite;
#ifdef ML_QUADS
in vec2 mlCorner;
#endif

void main() {
  MlParticle particle = mlParticle();
  vec4 clip = mlClip * vec4(particle.position - mlEye, 1.0);
  vec3 centre = clip.xyz / clip.w;
  float pixels = mlSize * mlPointScale.x / clip.w;
  // A sprite too small to draw well is drawn larger and fainter.
  float drawn = max(pixels, 2.0);
  mlColor = vec4(mlEncode(particle.color.rgb), 1.0) * particle.color.a * (pixels * pixels) / (drawn * drawn);
  bool seen = particle.alive && clip.w > 0.0;

#ifdef ML_QUADS
  mlOnSprite = mlCorner;
  gl_Position = seen && pixels > mlPointScale.y ? vec4(centre.xy + mlCorner * drawn / mlViewport, centre.z, 1.0) : ML_NOWHERE;
#else
  // A point whose middle leaves the view is dropped whole, so keep the middle inside and shift the sprite within it.
  vec2 inside = clamp(centre.xy, -0.9999, 0.9999);
  mlOnSprite = (inside - centre.xy) * mlViewport / drawn;
  seen = seen && pixels <= mlPointScale.y && max(abs(mlOnSprite.x), abs(mlOnSprite.y)) < 1.0;
  gl_Position = seen ? vec4(inside, centre.z, 1.0) : ML_NOWHERE;
  gl_PointSize = seen ? drawn : 1.0;
#endif
}
