in vec3 mlPosition;
in vec3 mlNormal;
in vec2 mlUv;
out vec3 mlFromEye;
out vec3 mlSmoothNormal;
out vec2 mlSurfaceUv;
out vec4 mlColor;
#ifdef ML_COLORS
in vec4 mlVertexColor;
#endif
#ifdef ML_SRGB_COLORS
out vec3 mlSrgbColor;
#endif
#ifdef ML_POINTS
uniform float mlWidth;
#endif

void main() {
  vec3 position = mlPosition;
  vec3 normal = mlNormal;
#ifdef ML_POSE
  mlPose(mlVertex, position, normal);
#endif
#ifdef ML_DISPLACE
  mlDisplace(position, normal, mlUv);
#endif
#ifdef ML_TANGENTS
  mlPassTangent(mlRowX, mlRowY, mlRowZ);
#endif
#ifdef ML_GLASS
  mlPassCopySize(mlRowX.xyz, mlRowY.xyz, mlRowZ.xyz);
#endif
#ifdef ML_EXPLODE
  position += mlExplodeDirection * mlExplode;
#endif
#ifdef ML_SECTION
  mlBeyond = mlBeyondSection(position);
#endif
  position = mlPlace(position);
  normal = mlTurn(normal);
  mlColor = mlTint;
#if defined(ML_SRGB_COLORS)
  mlSrgbColor = mlVertexColor.rgb;
#elif defined(ML_COLORS)
  mlColor *= vec4(mlDecode(mlVertexColor.rgb), mlVertexColor.a);
#endif
#ifdef ML_PARTICLES
  MlParticle particle = mlParticle();
  position = particle.position + mlTumble(position, particle.age) * mlSize * 0.5;
  normal = mlTumble(normal, particle.age);
  mlColor *= particle.color;
#endif
  mlFromEye = position - mlEye;
  mlSmoothNormal = normal;
  mlSurfaceUv = mlUv;
  gl_Position = mlClip * vec4(mlFromEye, 1.0);
#ifdef ML_PARTICLES
  if (!particle.alive) gl_Position = ML_NOWHERE;
#endif
#ifdef ML_POINTS
  gl_PointSize = mlWidth;
#endif
#ifdef ML_CLIP
  mlPassClip(position, 1.0);
#endif
#ifdef ML_SECOND_UV
  mlPassSecondUv();
#endif
#ifdef ML_COLORMAP
  mlPassLevel();
#endif
#ifdef ML_OUTPUT
  mlPrepareOutput();
#endif
}
