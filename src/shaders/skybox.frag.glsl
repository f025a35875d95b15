in vec2 mlOnTarget;
// From a point of clip space, with z = 1, to the direction that shows there.
uniform mat3 mlRays;
#ifdef ML_PICTURE
uniform sampler2D mlPicture;
#endif

void main() {
  vec3 ray = mlRays * vec3(mlOnTarget * 2.0 - 1.0, 1.0);
#ifdef ML_PICTURE
  vec3 direction = mlToSky * ray;
  vec2 at = vec2(0.5 + atan(direction.z, direction.x) / 6.2831853, atan(length(direction.xz), direction.y) / 3.1415927);
  vec3 light = mlUnpackLight(texture(mlPicture, at));
#else
  // The studio has no sharp picture, and blurred it shows no texels.
  vec3 light = mlRadiance(ray, 0.25);
#endif
  mlFragColor = vec4(mlEncode(mlToneMap(light)), 1.0);
}
