uniform mat4 mlToBox;
// The place in the box, and 1. A line's quad is flat on the screen, so it divides both by its own w.
out vec4 mlInBox;

void mlPassClip(vec3 position, float w) {
  mlInBox = mlToBox * vec4(position, 1.0) / w;
}
