// A dot is a point or, where it is too large for that to be safe, a quad on the screen.
in vec3 mlPlace;
// In CSS pixels.
in float mlDiameter;
#ifdef ML_QUADS
in vec2 mlCorner;
// In pixels from the middle.
out vec2 mlOffset;
#endif
#ifdef ML_COLORMAP
in vec2 mlDotLevel;
flat out vec2 mlOwnLevel;
#endif
// From a place to the world, measured from the eye.
uniform mat4 mlPlacing;
uniform mat4 mlClip;
uniform vec2 mlViewport;
// x: pixels in a CSS pixel. y: the least diameter.
uniform vec2 mlDotScale;
flat out float mlRadius;
flat out vec3 mlMiddle;

void main() {
  mlMiddle = (mlPlacing * vec4(mlPlace, 1.0)).xyz;
  mlRadius = max(max(mlDiameter, mlDotScale.y) * mlDotScale.x, 1.0) * 0.5;
  gl_Position = mlClip * vec4(mlMiddle, 1.0);
#ifdef ML_QUADS
  mlOffset = mlCorner * (mlRadius + 0.5);
  gl_Position.xy += mlOffset * 2.0 / mlViewport * gl_Position.w;
#else
  gl_PointSize = mlRadius * 2.0;
#endif
#ifdef ML_COLORMAP
  mlOwnLevel = mlDotLevel;
#endif
#ifdef ML_OUTPUT
  mlPrepareOutput();
#endif
}
