#ifdef ML_SECOND_UV
in vec2 mlSecondUv;
out vec2 mlSurfaceSecondUv;

void mlPassSecondUv() {
  mlSurfaceSecondUv = mlSecondUv;
}
#endif
