in vec2 mlCorner;
// From 0 to 1 across the target.
out vec2 mlOnTarget;

void main() {
  mlOnTarget = mlCorner * 0.5 + 0.5;
  gl_Position = vec4(mlCorner, 1.0, 1.0);
}
