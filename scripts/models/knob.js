import { add, TAU, times } from './math.js';
import { meshXml, threeMfFile, turned } from './three-mf-file.js';

const FLUTES = 7;

const rod = (from, to, radius, sides) =>
  turned([
    [from, 0],
    [from, radius, sides],
    [to, radius, sides],
    [to, 0],
  ]);

const BODY = turned(
  [
    [0, 0],
    [0, 10],
    [8, 10],
    [12, 24],
    [20, 24],
    [22, 22],
    [22, 0],
  ],
  96,
);

function flute(index) {
  const angle = (index / FLUTES) * TAU;
  const place = [27 * Math.cos(angle), 27 * Math.sin(angle), 0];
  return rod(-1, 23, 8).map((corners) => corners.map((corner) => add(corner, place)));
}

/** A knob for a nut, as PrusaSlicer saves a project: one mesh, with ranges of triangles that are to be cut out of the rest. */
export function knob() {
  const volumes = [BODY, rod(-1, 23, 4.2), rod(15, 23, 7.6, 6), ...times(FLUTES, flute)];
  let end = 0;
  const ranges = volumes.map(({ length }, index) => {
    const type = `<metadata type="volume" key="volume_type" value="${index ? 'NegativeVolume' : 'ModelPart'}"/>`;
    return `<volume firstid="${end}" lastid="${(end += length) - 1}">${type}</volume>`;
  });
  return threeMfFile(
    `<object id="1" name="Knob" type="model">${meshXml(volumes.flat())}</object>`,
    '<item objectid="1"/>',
    {
      'Metadata/Slic3r_PE_model.config': `<config><object id="1" instances_count="1">${ranges.join('')}</object></config>`,
    },
  );
}
