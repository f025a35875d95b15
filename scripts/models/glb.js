import { Document, NodeIO } from '@gltf-transform/core';

/**
 * A GLB in metres, from shapes in millimetres. `materials` gives a colour in linear light, a metalness and a roughness
 * by name. `parts` lists the shapes of each node by the name of their material.
 */
export function glbOf(materials, parts) {
  const file = new Document();
  const buffer = file.createBuffer();
  const accessor = (type, array) => file.createAccessor('', buffer).setType(type).setArray(array);
  const made = new Map(
    Object.entries(materials).map(([name, [color, metalness, roughness]]) => [
      name,
      file
        .createMaterial(name)
        .setBaseColorFactor([...color, 1])
        .setMetallicFactor(metalness)
        .setRoughnessFactor(roughness),
    ]),
  );
  const scene = file.createScene();
  for (const [name, byMaterial] of Object.entries(parts)) {
    const mesh = file.createMesh();
    for (const [material, shapes] of Object.entries(byMaterial)) {
      const [positions, normals, indices] = [[], [], []];
      for (const shape of shapes) {
        indices.push(...shape.indices.map((index) => index + positions.length / 3));
        positions.push(...shape.POSITION.map((value) => Math.round(value * 1000) / 1e6));
        normals.push(...shape.NORMAL);
      }
      mesh.addPrimitive(
        file
          .createPrimitive()
          .setMaterial(made.get(material))
          .setIndices(accessor('SCALAR', Uint16Array.from(indices)))
          .setAttribute('POSITION', accessor('VEC3', Float32Array.from(positions)))
          .setAttribute('NORMAL', accessor('VEC3', Float32Array.from(normals))),
      );
    }
    scene.addChild(file.createNode(name).setMesh(mesh));
  }
  return new NodeIO().writeBinary(file);
}
