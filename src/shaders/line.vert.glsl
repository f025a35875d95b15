// A line is a quad on the screen. Each of its corners knows both ends.
in vec3 mlPosition;
in vec3 mlNormal;
in vec2 mlUv;
// x: 0 at the start and 1 at the end. y: the side.
in vec2 mlCorner;
#ifdef ML_NORMAL_LINES
uniform float mlLength;
#else
in vec3 mlEndPosition;
in vec3 mlEndNormal;
in vec2 mlEndUv;
#endif
#ifdef ML_SILHOUETTE
// The third corners of the two triangles.
in vec3 mlWing;
in vec3 mlOtherWing;
uniform vec4 mlToEye;
#endif
#ifdef ML_POSE
in float mlEndVertex;
#endif
#ifdef ML_COLORS
in vec4 mlVertexColor;
#endif
uniform vec2 mlViewport;
uniform float mlWidth;
// In pixels: along the line, across it, and its length.
out vec3 mlOnLine;
out vec4 mlColor;
#ifdef ML_OUTPUT
// The ends, measured from the eye and divided by w, so that they can be mixed on the screen.
out vec4 mlStart;
out vec4 mlEnd;
#endif

void main() {
  vec3 from = mlPosition;
#ifdef ML_NORMAL_LINES
  vec3 normal = mlNormal;
#ifdef ML_DISPLACE
  mlDisplace(from, normal, mlUv);
#endif
  vec3 to = from;
  vec3 reach = mlTurn(normal) * mlLength * length(vec3(length(mlRowX.xyz), length(mlRowY.xyz), length(mlRowZ.xyz)));
#else
  vec3 to = mlEndPosition;
  vec3 reach = vec3(0.0);
#ifdef ML_POSE
  from = mlPosed(mlVertex, from);
  to = mlPosed(mlEndVertex, to);
#endif
#ifdef ML_DISPLACE
  from = mlDisplaced(from, mlNormal, mlUv);
  to = mlDisplaced(to, mlEndNormal, mlEndUv);
#endif
#endif
#ifdef ML_EXPLODE
  from += mlExplodeDirection * mlExplode;
  to += mlExplodeDirection * mlExplode;
#endif
  vec3 first = mlPlace(from) - mlEye;
  vec3 last = mlPlace(to) + reach - mlEye;
  vec4 a = mlClip * vec4(first, 1.0);
  vec4 b = mlClip * vec4(last, 1.0);

  // Cut the line at the near plane before dividing by w.
  vec2 inFront = vec2(a.z + a.w, b.z + b.w);
  float cut = inFront.x / (inFront.x - inFront.y);
  vec2 fractions = vec2(inFront.x < 0.0 ? cut : 0.0, inFront.y < 0.0 ? cut : 1.0);
  vec4 start = mix(a, b, fractions.x);
  vec4 end = mix(a, b, fractions.y);

  vec2 span = (end.xy / end.w - start.xy / start.w) * mlViewport * 0.5;
  float pixels = length(span);
  vec2 direction = pixels > 1e-6 ? span / pixels : vec2(1.0, 0.0);
  vec2 offset = vec2(mlCorner.x * 2.0 - 1.0, mlCorner.y) * (max(mlWidth, 1.0) * 0.5 + 1.0);
  vec4 here = mlCorner.x > 0.5 ? end : start;
  vec2 moved = (direction * offset.x + vec2(-direction.y, direction.x) * offset.y) * 2.0 / mlViewport;
  gl_Position = vec4(here.xy / here.w + moved, max(here.z / here.w, -1.0), 1.0);
  if (max(inFront.x, inFront.y) < 0.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
#ifdef ML_SILHOUETTE
  // On a silhouette, both triangles lie on the same side of the plane through the line and the eye.
  vec3 across = cross(mlUnit(last - first), mlUnit(mlToEye.xyz - mlToEye.w * first));
  vec3 own = mlRowX.xyz * across.x + mlRowY.xyz * across.y + mlRowZ.xyz * across.z;
  if (sign(dot(own, mlWing - mlPosition)) * sign(dot(own, mlOtherWing - mlPosition)) < 0.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
#endif
  mlOnLine = vec3(mlCorner.x * pixels + offset.x, offset.y, pixels);

  mlColor = mlTint;
#ifdef ML_COLORS
  mlColor *= vec4(mlDecode(mlVertexColor.rgb), mlVertexColor.a);
#endif
  mlColor = vec4(mlEncode(mlColor.rgb), 1.0) * mlColor.a * min(mlWidth, 1.0);
#ifdef ML_COLORMAP
  mlPassLevel();
#endif
#ifdef ML_SECTION
  mlBeyond = mlBeyondSection(mix(from, to, mix(fractions.x, fractions.y, mlCorner.x))) / here.w;
#endif
#ifdef ML_CLIP
  mlPassClip(mix(first, last, mix(fractions.x, fractions.y, mlCorner.x)) + mlEye, here.w);
#endif
#ifdef ML_OUTPUT
  mlStart = vec4(mix(first, last, fractions.x), 1.0) / start.w;
  mlEnd = vec4(mix(first, last, fractions.y), 1.0) / end.w;
  mlPrepareOutput();
#endif
}
