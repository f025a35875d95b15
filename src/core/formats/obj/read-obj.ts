import { packColors } from '../colors.js';
import type { RawMesh } from '../finish-mesh.js';
import type { ModelFile } from '../model-file.js';
import { pointCloud } from '../part-builder.js';
import { unknownFormat } from '../recognize.js';
import type { SideFiles } from '../side-files.js';
import { loadMaterials } from './materials.js';
import { NORMAL, ObjParser, POSITION, TEX_COORD } from './obj-parser.js';

export async function readObj(file: ModelFile, sideFiles: SideFiles): Promise<RawMesh> {
  const obj = new ObjParser(file);
  obj.parse();
  if (!obj.positions.length && !obj.recognized && file.warnings.length) throw unknownFormat(file);
  const mesh = obj.vertices.count ? indexedMesh(obj) : looseVertices(obj);
  const drawn = new Set(mesh.parts.map((part) => part.material));
  const used = new Map([...obj.materials].filter(([, { material }]) => drawn.has(material)));
  await loadMaterials(file, sideFiles, [...obj.libraries], used, drawn.size === used.size);
  return mesh;
}

function indexedMesh(obj: ObjParser): RawMesh {
  const { vertices, texCoords, normals } = obj;
  const positions = vertices.gather(obj.positions.view(), 3, POSITION);
  const colors = colorsByPosition(obj);
  return {
    positions,
    texCoords: texCoords.length ? vertices.gather(texCoords.view(), 2, TEX_COORD) : undefined,
    normals: normals.length ? vertices.gather(normals.view(), 3, NORMAL) : undefined,
    colors: colors && packColors(vertices.gather(colors, 4, POSITION)),
    ...obj.parts.build(positions),
  };
}

/** A file with no faces is a point cloud, whose normals belong to the vertices in order. */
function looseVertices(obj: ObjParser): RawMesh {
  const { positions, normals } = obj;
  const colors = colorsByPosition(obj);
  return {
    positions: positions.trimmed(),
    normals: normals.length === positions.length ? normals.trimmed() : undefined,
    colors: colors && packColors(colors),
    ...pointCloud(positions.length / 3, [...obj.materials.values()].at(-1)?.material),
  };
}

function colorsByPosition({ colors, polypaint, positions }: ObjParser): Float32Array | undefined {
  if (!colors.length && !polypaint.length) return undefined;
  const rgba = new Float32Array((positions.length / 3) * 4).fill(NaN);
  rgba.set(colors.view());
  let vertex = 0;
  for (const line of colors.length ? [] : polypaint) {
    for (let at = 0; at + 8 <= line.length && vertex * 4 < rgba.length; at += 8, vertex++) {
      const rgb = parseInt(line.slice(at + 2, at + 8), 16);
      for (let channel = 0; channel < 3; channel++)
        rgba[vertex * 4 + channel] = ((rgb >> (16 - channel * 8)) & 255) / 255;
    }
  }
  return rgba;
}
