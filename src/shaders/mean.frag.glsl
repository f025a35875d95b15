// As sum.frag.glsl writes them.
uniform sampler2D mlSum;
uniform sampler2D mlSum1;
uniform float mlSamples;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  mlFragColor = (16.0 * texelFetch(mlSum, pixel, 0) + texelFetch(mlSum1, pixel, 0)) / mlSamples;
}
