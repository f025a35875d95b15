import type { FileMaterial } from '../../geometry/types.js';
import { MAX_INDICES, MAX_TRIANGLES, TOO_MANY_TRIANGLES } from '../limits.js';
import { quote, type ModelFile } from '../model-file.js';
import { modelOfOneMesh, type RawModel } from '../raw-model.js';
import { openBody } from './body.js';
import { Faces, INDEX_LISTS } from './faces.js';
import { findProperty, readHeader, type Element } from './header.js';
import { readVertices, type Vertices } from './vertices.js';

export function readPly(file: ModelFile): RawModel | Promise<RawModel> {
  const header = readHeader(file);
  const elements = header.elements.filter(({ properties }) => properties.length);
  const named = (...names: string[]): Element | undefined => elements.find(({ name }) => names.includes(name));
  const vertex = named('vertex', 'vertices');
  const face = named('face', 'faces', 'polygon');
  const strips = named('tristrips');
  const edge = named('edge');
  if (!vertex) throw file.error('the model is empty: it has no element "vertex" with properties', 'header');
  const has = (name: string): boolean => findProperty(vertex, [name]) >= 0;
  if (!face?.count && (has('packed_position') || ['scale_0', 'rot_0', 'opacity'].every(has)))
    return import('../splats/read-ply-splats.js').then(({ readPlySplats }) => readPlySplats(file, header, vertex));

  const materials = header.textures.map((): FileMaterial => ({}));
  const body = openBody(file, header);
  const faces = new Faces(body, vertex, face, edge, materials);
  let vertices: Vertices | undefined;
  // Elements after the last that is drawn can be damaged or missing at no cost.
  const last = elements.findLastIndex((element) => [vertex, face, strips, edge].includes(element));
  const endsFile = (element: Element): boolean => element === elements.at(-1);
  for (const element of elements.slice(0, last + 1)) {
    body.begin(element);
    if (element.count > (element === face ? MAX_TRIANGLES : MAX_INDICES))
      throw file.error(TOO_MANY_TRIANGLES, 'header');
    if (element === vertex) vertices = readVertices(body, element, header.encoding === 'ascii');
    else if (element === face) faces.readFaces(element, endsFile(element));
    else if (element === strips) faces.readStrips(element);
    else if (element === edge) faces.readEdges(element);
    else for (let row = 0; row < element.count; row++) body.readRow();
    if (endsFile(element) && element !== face && body.hasMore()) {
      file.warn('it holds more than its header states, and the rest is left out', body.place());
    }
  }

  for (const element of elements) {
    // A range grid only says where on the scanner's sensor each point lay.
    const isSkipped = ![vertex, face, strips].includes(element) && element.name !== 'range_grid' && element.count;
    if (isSkipped && findProperty(element, INDEX_LISTS, true) >= 0)
      file.warn(`the element ${quote(element.name)} is left out`);
  }

  const maps = header.textures.map((path, i) => ({ material: materials[i], slot: 'color' as const, map: {}, path }));
  return modelOfOneMesh(faces.build(vertices!), { maps });
}
