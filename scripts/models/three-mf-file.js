import { zipSync } from 'fflate';
import { print, TAU, times } from './math.js';

const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';
const PRINT = 'http://schemas.microsoft.com/3dmanufacturing';

/** The triangles of a closed profile of `[along, radius, sides]`, turned about z. A ring of 6 sides is a hexagon. */
export function turned(profile, steps = 48) {
  const pointOf = ([z, radius, sides], step) => {
    const angle = (step / steps) * TAU;
    const flat = sides ? Math.cos(TAU / sides / 2) / Math.cos((angle % (TAU / sides)) - TAU / sides / 2) : 1;
    return [radius * flat * Math.cos(angle), radius * flat * Math.sin(angle), z];
  };
  return profile.flatMap((ring, index) => {
    const next = profile[(index + 1) % profile.length];
    return times(steps, (step) => {
      const [a, b, c, d] = [
        pointOf(ring, step),
        pointOf(ring, (step + 1) % steps),
        pointOf(next, (step + 1) % steps),
        pointOf(next, step),
      ];
      return [...(ring[1] ? [[a, b, c]] : []), ...(next[1] ? [[a, c, d]] : [])];
    }).flat();
  });
}

export function meshXml(triangles) {
  const vertices = new Map();
  const numberOf = (point) => vertices.get(print(point, 3)) ?? vertices.set(print(point, 3), vertices.size).size - 1;
  const faces = triangles.map(
    (corners) => `<triangle ${corners.map((corner, i) => `v${i + 1}="${numberOf(corner)}"`).join(' ')}/>`,
  );
  const points = [...vertices.keys()].map(
    (text) =>
      `<vertex ${text
        .split(' ')
        .map((value, axis) => `${'xyz'[axis]}="${value}"`)
        .join(' ')}/>`,
  );
  return `<mesh><vertices>${points.join('')}</vertices><triangles>${faces.join('')}</triangles></mesh>`;
}

/** In millimetres. `others` are more XML files, by their paths. */
export function threeMfFile(resources, items, others = {}) {
  const files = {
    '[Content_Types].xml': `<Types xmlns="${PACKAGE}/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/></Types>`,
    '_rels/.rels': `<Relationships xmlns="${PACKAGE}/relationships"><Relationship Id="model" Target="/3D/3dmodel.model" Type="${PRINT}/2013/01/3dmodel"/></Relationships>`,
    '3D/3dmodel.model': `<model unit="millimeter" xmlns="${PRINT}/core/2015/02"><resources>${resources}</resources><build>${items}</build></model>`,
    ...others,
  };
  const entries = Object.entries(files).map(([name, xml]) => [
    name,
    Buffer.from(`<?xml version="1.0" encoding="UTF-8"?>${xml}`),
  ]);
  return zipSync(Object.fromEntries(entries), { level: 9, mtime: new Date(2000, 0, 1) });
}
