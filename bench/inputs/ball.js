import { Document, NodeIO } from '@gltf-transform/core';
import { KHRONOS_EXTENSIONS } from '@gltf-transform/extensions';
import { PNG } from 'pngjs';
import { SphereGeometry } from 'three';
import { BALL } from '../pages/setting.js';

function redChecks(side) {
  const png = new PNG({ width: side, height: side });
  for (let pixel = 0; pixel < side * side; pixel++) {
    const isDark = (((pixel % side) >> 5) + ((pixel / side) >> 5)) % 2;
    png.data.set([isDark ? 170 : 255, 20, 20, 255], pixel * 4);
  }
  return PNG.sync.write(png);
}

export function sphereGlb(segments, makeMaterial, makeOtherNode) {
  const geometry = new SphereGeometry(BALL.radius, segments, segments);
  const { attributes, index } = geometry;
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, { array }) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', attributes.position))
    .setAttribute('NORMAL', accessor('VEC3', attributes.normal))
    .setAttribute('TEXCOORD_0', accessor('VEC2', attributes.uv))
    .setIndices(accessor('SCALAR', index))
    .setMaterial(makeMaterial(document));
  if (primitive.getMaterial().getExtension('KHR_materials_anisotropy')) {
    geometry.computeTangents();
    primitive.setAttribute('TANGENT', accessor('VEC4', attributes.tangent));
  }
  const node = document.createNode().setMesh(document.createMesh().addPrimitive(primitive));
  if (makeOtherNode) node.addChild(makeOtherNode(document));
  document.getRoot().setDefaultScene(document.createScene().addChild(node));
  return new NodeIO().registerExtensions(KHRONOS_EXTENSIONS).writeBinary(document);
}

/** A GLB of a sphere, red by its texture alone or by its colour. */
export const ballGlb = (textured) =>
  sphereGlb(BALL.segments, (document) => {
    const material = document.createMaterial().setMetallicFactor(0);
    if (!textured) return material.setBaseColorFactor([1, 0, 0, 1]);
    return material.setBaseColorTexture(document.createTexture().setMimeType('image/png').setImage(redChecks(256)));
  });
