in vec2 mlCorner;
uniform mat4 mlClip;
// Takes the square from -1 to 1 to where it is drawn.
uniform mat4 mlSquare;
out vec2 mlOnGround;
out vec3 mlOnScreen;

void main() {
  mlOnGround = mlCorner * 0.5 + 0.5;
  gl_Position = mlClip * mlSquare * vec4(mlCorner, 0.0, 1.0);
  mlOnScreen = gl_Position.xyw;
  // The floor is behind all that stands on it, and may reach past the camera's planes.
  gl_Position.z = gl_Position.w * 0.999999;
}
