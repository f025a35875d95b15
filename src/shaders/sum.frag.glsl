// The upper and the lower four bits are summed apart, so that 8-bit targets hold the exact sum of 16 samples.
uniform sampler2D mlScene;
layout(location = 1) out vec4 mlLowBits;

void main() {
  ivec4 bytes = ivec4(texelFetch(mlScene, ivec2(gl_FragCoord.xy), 0) * 255.0 + 0.5);
  mlFragColor = vec4(bytes >> 4) / 255.0;
  mlLowBits = vec4(bytes & 15) / 255.0;
}
