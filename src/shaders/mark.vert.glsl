// A segment of a line, a whole arrow or a dot is one quad on the screen. Each of its corners knows both ends.
// w: the length of the line up to there.
in vec4 mlStart;
in vec4 mlEnd;
// The points on either side. w: whether there is one.
in vec4 mlBefore;
in vec4 mlAfter;
in vec4 mlTint;
// x: width in CSS pixels. y: dashed. z: 0 for a line, 1 for an arrow, 2 for a dot.
in vec3 mlStyle;
// x: 0 at the start and 1 at the end. y: the side.
in vec2 mlCorner;
uniform vec3 mlEye;
uniform vec4 mlToEye;
uniform mat4 mlClip;
uniform vec2 mlViewport;
// x: a pixel in the world at w = 1. y: pixels in a CSS pixel. z: the unit of dashes. w: the least width.
uniform vec4 mlPixel;
uniform float mlDepthOnly;

// All in pixels, in the quad's own axes: along the segment from its start, and across it.
// xy: this pixel. z: the segment's length. w: half its width.
out vec4 mlOnLine;
// The points before and after; on the segment's own ends where there are none.
out vec4 mlNeighbours;
// The outline of a cone. x: radius of its base. y: from base to tip. z: half the base's depth. w: 1 for a dot.
out vec4 mlHead;
// The dashes so far, over w, at each end; z is 0 on a solid line.
out vec3 mlDashes;
// Each end measured from the eye, and 1, both over w.
out vec4 mlNear;
out vec4 mlFar;
out vec4 mlColor;

vec4 mlProject(vec3 fromEye) {
  return mlClip * vec4(fromEye, 1.0);
}

vec2 mlInPixels(vec4 clip) {
  return clip.xy / clip.w * mlViewport * 0.5;
}

vec3 mlTowardsEye(vec3 fromEye) {
  return mlUnit(mlToEye.xyz - mlToEye.w * fromEye);
}

vec2 mlNeighbour(vec4 point, vec2 start, mat2 toOwn, vec2 otherwise) {
  vec4 clip = mlProject(point.xyz - mlEye);
  return point.w > 0.5 && clip.z > -clip.w ? toOwn * (mlInPixels(clip) - start) : otherwise;
}

void main() {
  vec4 from = mlStart - vec4(mlEye, 0.0);
  vec4 to = mlEnd - vec4(mlEye, 0.0);
  // Cut the segment at the near plane before dividing by w.
  vec2 inFront = vec2(dot(mlProject(from.xyz).zw, vec2(1.0)), dot(mlProject(to.xyz).zw, vec2(1.0)));
  vec4 cut = mix(from, to, inFront.x == inFront.y ? 0.0 : inFront.x / (inFront.x - inFront.y));
  if (inFront.x < 0.0) from = cut;
  if (inFront.y < 0.0) to = cut;
  vec4 a = mlProject(from.xyz);
  vec4 b = mlProject(to.xyz);

  vec2 span = mlInPixels(b) - mlInPixels(a);
  float pixels = length(span);
  vec2 direction = pixels > 1e-4 ? span / pixels : vec2(1.0, 0.0);
  mat2 toOwn = mat2(direction.x, -direction.y, direction.y, direction.x);
  float width = max(mlStyle.x, mlPixel.w) * mlPixel.y;
  float halfWidth = max(width, 1.0) * 0.5;

  mlHead = vec4(0.0, 0.0, 0.0, step(1.5, mlStyle.z));
  if (mlStyle.z == 1.0 && inFront.y >= 0.0) {
    vec3 shaft = to.xyz - from.xyz;
    vec2 size = (vec2(1.25, 3.5) * mlStyle.x + vec2(2.2, 6.0)) * mlPixel.y;
    // A short arrow keeps its proportions, and some of its shaft.
    size *= min(1.0, 0.6 * length(shaft) / (mlPixel.x * b.w) / size.y);
    float endOn = min(abs(dot(mlUnit(shaft), mlTowardsEye(to.xyz))), 1.0);
    mlHead.xyz = vec3(size.x, min(size.y * sqrt(1.0 - endOn * endOn), pixels), size.x * endOn);
    halfWidth = min(halfWidth, max(size.x * 0.5, mlPixel.w * mlPixel.y * 0.5));
  }

  float reach = max(halfWidth, mlHead.x) + 1.0;
  vec2 offset = vec2(mlCorner.x * 2.0 - 1.0, mlCorner.y) * reach;
  vec4 here = mlCorner.x > 0.5 ? b : a;
  // The rasterizer rounds a corner to a fraction of a pixel. Unless the quad's own axes allow for that, two segments
  // disagree on where their joint is, and leave pinholes.
  vec2 exact = mlInPixels(here) + offset * toOwn;
  vec2 corner = floor(exact * 8.0 + 0.5) / 8.0;
  offset += toOwn * (corner - exact);
  vec3 fromEye = mlCorner.x > 0.5 ? to.xyz : from.xyz;
  // Lifted towards the eye, it shows whole on a surface that it lies on, even one seen at a slant. It hides a little
  // less than it shows, so that marks in one plane go by their order.
  float lift = max((6.0 - 3.0 * mlHead.w) * (halfWidth + 0.5), 3.0 * mlHead.x) - mlDepthOnly * 4.0 * mlPixel.y;
  vec4 lifted = mlProject(fromEye + mlTowardsEye(fromEye) * lift * mlPixel.x * here.w);
  float depth = lifted.w > 0.0 ? max(lifted.z / lifted.w, -1.0) : -1.0;
  gl_Position = vec4(corner * 2.0 / mlViewport, depth, 1.0);
  if (max(inFront.x, inFront.y) < 0.0 || halfWidth == 0.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);

  mlOnLine = vec4(mlCorner.x * pixels + offset.x, offset.y, pixels, halfWidth);
  mlNeighbours.xy = mlNeighbour(mlBefore, mlInPixels(a), toOwn, vec2(0.0));
  mlNeighbours.zw = mlNeighbour(mlAfter, mlInPixels(a), toOwn, vec2(pixels, 0.0));
  mlDashes = vec3(vec2(from.w / a.w, to.w / b.w) / (mlPixel.z * (6.0 + 3.0 * mlStyle.x)), mlStyle.y);
  mlNear = vec4(from.xyz, 1.0) / a.w;
  mlFar = vec4(to.xyz, 1.0) / b.w;
  mlColor = vec4(mlTint.rgb, mlTint.a * min(mlStyle.x * mlPixel.y, 1.0));
#ifdef ML_OUTPUT
  mlPrepareOutput();
#endif
}
