import { pathToFileURL } from 'node:url';
import { distFolder } from '../build-under-test.js';
import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { arraysOf, checkedArea, measure } from './measure.js';

/** Every side starts from the bytes in memory. */
async function timeParse({ path, triangles }, parse) {
  const bytes = readFileSync(path);
  const buffer = bytes.length === bytes.buffer.byteLength ? bytes.buffer : new Uint8Array(bytes).buffer;
  const [arrays, cost] = await measure(() => parse(buffer));
  return { ...cost, proof: checkedArea(arrays, triangles) };
}

export async function meshlight(file) {
  const { parseMesh } = await import(pathToFileURL(`${distFolder()}/lib/core.js`));
  return timeParse(file, parseMesh);
}

export async function three(file) {
  const name = `${extname(file.path).slice(1).toUpperCase()}Loader`;
  const loader = new (await import(`three/addons/loaders/${name}.js`))[name]();
  const parseObj = (buffer) => loader.parse(new TextDecoder().decode(buffer)).children[0].geometry;
  return timeParse(file, (buffer) => arraysOf(name === 'OBJLoader' ? parseObj(buffer) : loader.parse(buffer)));
}

/** Smooth normals with sharp edges kept, which our readers give and STLLoader alone does not. */
export async function threeCreased(file) {
  const { STLLoader } = await import('three/addons/loaders/STLLoader.js');
  const { toCreasedNormals } = await import('three/addons/utils/BufferGeometryUtils.js');
  return timeParse(file, (buffer) => arraysOf(toCreasedNormals(new STLLoader().parse(buffer))));
}

export async function loadersGl(file) {
  const [{ parse }, { OBJLoader }] = await Promise.all([import('@loaders.gl/core'), import('@loaders.gl/obj')]);
  return timeParse(file, async (buffer) => {
    const { attributes, indices } = await parse(buffer, OBJLoader, { worker: false });
    return { positions: attributes.POSITION.value, indices: indices?.value };
  });
}
