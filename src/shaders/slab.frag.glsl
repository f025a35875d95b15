// The layers cut the depth of each pixel into slabs, and a pass draws the fragments in one. Since every fragment is in
// just one slab, none is lost, and multisampling smooths its edges as usual.
uniform sampler2D mlLayerBefore;
uniform sampler2D mlLayerWithin;
uniform sampler2D mlLayerAfter;
// For each of the three, 1 if it has been peeled.
uniform vec3 mlHasLayers;
uniform bool mlIsLastSlab;
// The place in the pixel where the layers were found, from its middle.
uniform vec2 mlLayerOffset;
// At a depth z, a pixel's width is x + y z in units of depth.
uniform vec2 mlPixelInDepth;

// A slab ends a little behind its layer, since a pixel may hold other triangles of that surface, which lie deeper.
float mlSlabEnd(float layer, float next) {
  return min(0.5 * (layer + next), layer + 2.0 * (mlPixelInDepth.x + mlPixelInDepth.y * layer));
}

bool mlIsInLayer() {
  float depth = gl_FragCoord.z + dot(mlLayerOffset, vec2(dFdx(gl_FragCoord.z), dFdy(gl_FragCoord.z)));
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float within = mlHasLayers.y > 0.0 ? texelFetch(mlLayerWithin, pixel, 0).r : 1.0;
  float start = mlHasLayers.x > 0.0 ? mlSlabEnd(texelFetch(mlLayerBefore, pixel, 0).r, within) : -1e9;
  float after = mlHasLayers.z > 0.0 ? texelFetch(mlLayerAfter, pixel, 0).r : 1.0;
  // Where there is no layer, the depth is 1, and the slab takes all the rest.
  return start < 1.0 && depth > start && (mlIsLastSlab || within == 1.0 || depth <= mlSlabEnd(within, after));
}
