import { icosphere, measure, Mesh, parseMesh, uvSphere, type Measurements, type Vec3 } from 'meshlight/core';

const mesh = new Mesh({ mode: 'line-strip' });
export const corner: Vec3 = mesh.getVertex(mesh.addVertex([0, 0, 0]));
export const measured: Measurements[] = [
  uvSphere({ segments: 8 }),
  icosphere(),
  Mesh.from({ positions: new Float32Array(9) }),
  await parseMesh(new Uint8Array(), { name: 'a.obj', readFile: async () => new ArrayBuffer(0) }),
].map(measure);

// @ts-expect-error There is no such mode.
new Mesh({ mode: 'quads' });
// @ts-expect-error Internal members are left out.
void mesh.data;
