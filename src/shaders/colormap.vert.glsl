// The level, from 0 to 1 over the range of the colours, and 1; or zeros where a vertex has no value.
in vec2 mlVertexLevel;
out vec2 mlLevel;

void mlPassLevel() {
  mlLevel = mlVertexLevel;
}
