in vec3 mlTangent;
// How the normal (xy) and the uv (zw) change along the tangent, and along the bitangent.
in vec4 mlSlopeS;
in vec4 mlSlopeT;
uniform mat4 mlShape;
uniform float mlStep;

vec3 displace(vec3 position, vec3 normal, vec2 uv);

vec3 mlShaped(vec4 v) {
  return (mlShape * v).xyz;
}

vec3 mlDisplaced(vec3 position, vec3 normal, vec2 uv) {
  return displace(mlShaped(vec4(position, 1.0)), mlUnit(mlShaped(vec4(normal, 0.0))), uv);
}

// The new normal is that of the displaced surface: step a little each way along the old one, and see where that goes.
void mlDisplace(inout vec3 position, inout vec3 normal, vec2 uv) {
  vec3 p = mlShaped(vec4(position, 1.0));
  vec3 n = mlUnit(mlShaped(vec4(normal, 0.0)));
  vec3 s = mlUnit(mlShaped(vec4(mlTangent, 0.0))) * mlStep;
  vec3 t = cross(s, n);
  vec3 turnS = s * mlSlopeS.x + t * mlSlopeS.y;
  vec3 turnT = s * mlSlopeT.x + t * mlSlopeT.y;
  vec2 uvS = mlSlopeS.zw * mlStep;
  vec2 uvT = mlSlopeT.zw * mlStep;
  vec3 alongS = displace(p + s, mlUnit(n + turnS), uv + uvS) - displace(p - s, mlUnit(n - turnS), uv - uvS);
  vec3 alongT = displace(p + t, mlUnit(n + turnT), uv + uvT) - displace(p - t, mlUnit(n - turnT), uv - uvT);
  position = displace(p, n, uv);
  normal = mlUnit(cross(alongT / mlStep, alongS / mlStep));
}
