uniform sampler2D mlHorizons;

// The mean of the 4 by 4 pixels round this one that lie on the same surface.
void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float depth = mlDepthAt(pixel);
  mlFragColor = vec4(1.0);
  if (depth == 1.0) return;
  vec3 position = mlPositionAt(pixel, depth), normal = mlNormalAt(pixel);
  float slack = 4.0 * (mlReachInPixels.x + mlReachInPixels.y * depth);
  vec2 sums = vec2(0.0);
  for (int cell = 0; cell < 16; cell++) {
    ivec2 other = mlWithin(pixel + ivec2(cell & 3, cell >> 2) - 2);
    float weight = step(abs(dot(normal, mlPositionAt(other, mlDepthAt(other)) - position)), slack);
    sums += vec2(texelFetch(mlHorizons, other, 0).r, 1.0) * weight;
  }
  mlFragColor = vec4(sums.x / sums.y);
}
