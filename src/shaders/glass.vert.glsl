// The size of this copy of the mesh: the mean length of its matrix's axes.
out float mlCopySize;

void mlPassCopySize(vec3 x, vec3 y, vec3 z) {
  mlCopySize = dot(sqrt(x * x + y * y + z * z), vec3(1.0 / 3.0));
}
