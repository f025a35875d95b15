// From the model's centre to that of the vertex's part.
in vec3 mlExplodeDirection;
uniform float mlExplode;
