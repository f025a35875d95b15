// x and y run from 0 to 1 across a slice, and z is the axis that it stands across.
in vec3 mlCorner;
uniform mat4 mlClip;
uniform mat4 mlFromTexels;
uniform vec3 mlBoxMin;
uniform vec3 mlBoxMax;
uniform vec3 mlSlice;
out vec3 mlFromEye;
out vec3 mlPlace;
flat out vec3 mlAcross;

void main() {
  mlAcross = vec3(equal(vec3(mlCorner.z), vec3(0.0, 1.0, 2.0)));
  mlPlace = mix(mix(mlBoxMin, mlBoxMax, mlCorner.x * mlAcross.zxy + mlCorner.y * mlAcross.yzx), mlSlice, mlAcross);
  mlFromEye = (mlFromTexels * vec4(mlPlace, 1.0)).xyz;
#ifdef ML_OUTPUT
  mlPrepareOutput();
#endif
  gl_Position = mlClip * vec4(mlFromEye, 1.0);
}
