import { createNode } from '../../geometry/model.js';
import { packColors } from '../colors.js';
import type { ModelFile } from '../model-file.js';
import { modelOfOneMesh, pointCloud, type HeadStart, type RawMesh, type RawModel } from '../raw-model.js';
import { unknownFormat } from '../other-formats.js';
import { NORMAL, ObjParser, POSITION, TEX_COORD } from './obj-parser.js';

export function readObj(file: ModelFile): RawModel {
  const obj = new ObjParser(file);
  obj.parse();
  return modelOf(obj, file);
}

/** `length` is that of the whole file, as far as it is known. */
export function startObj(head: ModelFile, length: number): HeadStart {
  const obj = new ObjParser(head, Math.max(length, head.bytes.length));
  return {
    advance: (bytes) => obj.parseSoFar(bytes),
    finish(file) {
      obj.parse(file.bytes);
      file.warnings.push(...head.warnings);
      return modelOf(obj, file);
    },
  };
}

function modelOf(obj: ObjParser, file: ModelFile): RawModel {
  if (!obj.positions.length && !obj.recognized && file.warnings.length) throw unknownFormat(file);
  const mesh = obj.vertices.count ? indexedMesh(obj) : looseVertices(obj);
  const drawn = new Set(mesh.parts.map((part) => part.material));
  const materials = {
    statements: [...obj.libraries],
    used: new Map([...obj.materials].filter(([, material]) => drawn.has(material))),
    unnamed: drawn.has(obj.unnamed) ? obj.unnamed : undefined,
  };
  return modelOfOneMesh(mesh, { materials });
}

function indexedMesh(obj: ObjParser): RawMesh {
  const { vertices, texCoords, normals } = obj;
  const positions = vertices.gather(obj.positions.view(), 3, POSITION);
  const colors = colorsByPosition(obj);
  const streams = {
    texCoords: texCoords.length ? vertices.gather(texCoords.view(), 2, TEX_COORD) : undefined,
    normals: normals.length ? vertices.gather(normals.view(), 3, NORMAL) : undefined,
    colors: colors && packColors(vertices.gather(colors, 4, POSITION)),
  };
  return { positions, streams, ...obj.parts.build(positions) };
}

/** A file with no faces is a point cloud, whose normals belong to the vertices in order. */
function looseVertices(obj: ObjParser): RawMesh {
  const { positions, normals } = obj;
  const colors = colorsByPosition(obj);
  return {
    positions: positions.trimmed(),
    streams: {
      normals: normals.length === positions.length ? normals.trimmed() : undefined,
      colors: colors && packColors(colors),
    },
    nodes: [createNode({ name: obj.group?.name ?? '', mesh: 0 })],
    ...pointCloud(positions.length / 3, [...obj.materials.values()].at(-1) ?? obj.unnamed),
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
