uniform sampler2D ML_SOURCE;
uniform vec2 mlStride;
in vec2 mlOnTarget;

// A Gaussian blur along one axis, with a width for each layer. Each weight follows from the one before.
void main() {
  vec3 sigma = vec3(1.1, 3.5, 8.0);
  vec3 ratio = exp(-0.5 / (sigma * sigma));
  vec3 decay = ratio * ratio;
  vec3 weight = 0.3989 / sigma;
  vec3 sum = texture(ML_SOURCE, mlOnTarget).rgb * weight;
  for (float tap = 1.0; tap < 21.0; tap++) {
    weight *= ratio;
    ratio *= decay;
    sum += weight * (texture(ML_SOURCE, mlOnTarget + mlStride * tap) + texture(ML_SOURCE, mlOnTarget - mlStride * tap)).rgb;
  }
  mlFragColor = vec4(sum, 1.0);
}
