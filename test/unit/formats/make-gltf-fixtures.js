// Writes test/fixtures/gltf: the box of the mesh cases in sRGB 204, 102, 51. Run it with Node from the repository's root.
import { writeFileSync } from 'node:fs';
import { Document, NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { PNG } from 'pngjs';
import { BOX } from './shapes.js';

const COLOR = [204, 102, 51];

function boxDocument() {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, values) => document.createAccessor().setType(type).setArray(values).setBuffer(buffer);
  const material = document.createMaterial();
  material.setBaseColorFactor([...COLOR.map((byte) => ((byte / 255 + 0.055) / 1.055) ** 2.4), 1]).setMetallicFactor(0);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', new Float32Array(BOX.vertices.flat())))
    .setIndices(accessor('SCALAR', new Uint16Array(BOX.triangles.flat())))
    .setMaterial(material);
  const node = document.createNode().setMesh(document.createMesh().addPrimitive(primitive));
  document.getRoot().setDefaultScene(document.createScene().addChild(node));
  return { document, accessor, material, primitive };
}

const variants = {
  draco({ document }) {
    document
      .createExtension(KHRDracoMeshCompression)
      .setRequired(true)
      .setEncoderOptions({ quantizationBits: { POSITION: 20 } });
  },
  meshopt({ document }) {
    document.createExtension(EXTMeshoptCompression).setRequired(true);
  },
  // Only the top left quarter of the image has the colour, so a flip of either axis shows blue.
  textured({ document, accessor, material, primitive }) {
    const png = new PNG({ width: 8, height: 8 });
    for (let i = 0; i < 64; i++) png.data.set([...(i % 8 < 4 && i < 32 ? COLOR : [0, 0, 255]), 255], i * 4);
    const texture = document.createTexture().setImage(PNG.sync.write(png)).setMimeType('image/png');
    material.setBaseColorFactor([1, 1, 1, 1]).setBaseColorTexture(texture);
    const uvs = BOX.vertices.flatMap((_, i) => [i & 1 ? 0.2 : 0.3, i & 2 ? 0.2 : 0.3]);
    primitive.setAttribute('TEXCOORD_0', accessor('VEC2', new Float32Array(uvs)));
  },
};

await MeshoptEncoder.ready;
const io = new NodeIO()
  .registerExtensions([KHRDracoMeshCompression, EXTMeshoptCompression])
  .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule(), 'meshopt.encoder': MeshoptEncoder });
for (const [name, change] of Object.entries(variants)) {
  const box = boxDocument();
  change(box);
  writeFileSync(`test/fixtures/gltf/${name}.glb`, await io.writeBinary(box.document));
}
