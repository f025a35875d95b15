in vec2 mlCorner;
out vec2 mlOnScreen;

void main() {
  mlOnScreen = mlCorner;
#ifdef ML_OUTPUT
  mlPrepareOutput();
#endif
  gl_Position = vec4(mlCorner, 0.0, 1.0);
}
