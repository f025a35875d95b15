import { counted, type ModelFile } from '../model-file.js';
import { isPadding } from '../padding.js';
import { modelOfOneMesh, type HeadStart, type RawMesh, type RawModel } from '../raw-model.js';
import { withFacetColors } from './facet-colors.js';
import { VertexWelder } from './vertex-welder.js';

const FIRST_RECORD = 84;
const RECORD = 50;
/** Within a record: a normal, which is too often wrong to be used, three corners and a word of colour. */
const CORNERS = 12;
const COLOR = 48;

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const recordsIn = (length: number): number => Math.floor((length - FIRST_RECORD) / RECORD);

/** The triangles of a file, welded as they are read. */
class Records {
  readonly welder: VertexWelder;
  readonly indices: Uint32Array;
  readonly colorWords: Uint16Array;
  private done = 0;

  constructor(readonly count: number) {
    // A closed surface has half as many vertices as triangles.
    this.welder = new VertexWelder(Math.ceil(count * 0.52));
    this.indices = new Uint32Array(count * 3);
    this.colorWords = new Uint16Array(count);
  }

  /** Those that are whole in `bytes`, and not yet read. */
  read(bytes: Uint8Array): void {
    const { welder, indices, colorWords } = this;
    const view = viewOf(bytes);
    const end = Math.min(this.count, recordsIn(bytes.length));
    for (let triangle = this.done, corner = triangle * 3; triangle < end; triangle++) {
      const record = FIRST_RECORD + triangle * RECORD;
      colorWords[triangle] = view.getUint16(record + COLOR, true);
      for (let at = record + CORNERS; at < record + COLOR; at += 12) {
        indices[corner++] = welder.vertexAt(
          view.getInt32(at, true),
          view.getInt32(at + 4, true),
          view.getInt32(at + 8, true),
        );
      }
    }
    this.done = end;
  }
}

export function readBinaryStl(file: ModelFile, begun?: Records): RawModel {
  const { bytes } = file;
  const count = countTriangles(file, viewOf(bytes));
  const records = begun?.count === count ? begun : new Records(count);
  records.read(bytes);
  const { welder, indices, colorWords } = records;
  const mesh: RawMesh = {
    positions: welder.positions(),
    streams: {},
    indices,
    parts: [{ primitive: 'triangles', start: 0, count: indices.length, material: {} }],
    distinct: true,
  };
  return modelOfOneMesh(withFacetColors(mesh, bytes.subarray(0, 80), colorWords));
}

/** Nothing, unless the header agrees with the length that the server declares: a false count must size no array. */
export function startBinaryStl(head: ModelFile, length: number): HeadStart | undefined {
  const count = viewOf(head.bytes).getUint32(80, true);
  if (count !== recordsIn(length)) return undefined;
  const records = new Records(count);
  return {
    advance: (bytes) => records.read(bytes),
    finish: (file) => readBinaryStl(file, records),
  };
}

/** The stated count, unless more records follow: some programs never go back to fill it in. */
function countTriangles(file: ModelFile, view: DataView): number {
  const { bytes } = file;
  const end = `byte ${bytes.length}`;
  if (bytes.length < FIRST_RECORD) throw file.error('the file is truncated: it ends inside the STL header', end);
  const stated = view.getUint32(80, true);
  const present = recordsIn(bytes.length);
  if (stated > present) {
    throw file.error(`the file is truncated: it promises ${counted(stated, 'triangle')} and holds ${present}`, end);
  }
  let count = stated;
  for (let triangle = stated; triangle < present; triangle++) {
    const size = sizeOfTriangle(view, FIRST_RECORD + triangle * RECORD);
    if (!(size < 1e12)) break;
    // Padding reads as triangles of no size.
    if (size > 1e-12) count = triangle + 1;
  }
  const rest = FIRST_RECORD + count * RECORD;
  if (!isPadding(bytes, rest)) {
    if (!stated && count === present) throw file.error('the file is truncated: it ends inside a triangle', end);
    file.warn('what follows the last triangle is left out', `byte ${rest}`);
  }
  if (stated && count > stated)
    file.warn(`it states ${counted(stated, 'triangle')} but holds ${count}, which are all shown`);
  return count;
}

function sizeOfTriangle(view: DataView, record: number): number {
  let size = 0;
  for (let at = record + CORNERS; at < record + COLOR - 12; at += 4) {
    size += Math.abs(view.getFloat32(at, true) - view.getFloat32(at + 12, true));
  }
  return size;
}
