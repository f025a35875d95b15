import { bracket } from './bracket.js';
import { times } from './math.js';
import { meshXml, threeMfFile, turned } from './three-mf-file.js';

// Millimetres, with z up. The axle runs along x, through the bracket's bearing seat.
const AXLE = [0, 0, 46];
const BOLTS = [
  [57, -16],
  [57, 16],
  [32, 0],
];
const MATERIALS = { Paint: '#5b8fd9', Steel: '#b9c0cb', Bronze: '#d9a441', Aluminium: '#e9ecf1', Blacked: '#5b6370' };

function trianglesOf(stl) {
  const numberAt = (triangle, index) => stl.readFloatLE(84 + triangle * 50 + 12 + index * 4);
  return times(stl.readUInt32LE(80), (triangle) =>
    times(3, (corner) => times(3, (axis) => numberAt(triangle, corner * 3 + axis))),
  );
}

const ring = (from, to, inner, outer, sides) =>
  turned([
    [from, inner],
    [from, outer, sides],
    [to, outer, sides],
    [to, inner],
  ]);

/** Each with its material and its triangles. All but the first two are turned about z, and laid along the axle. */
const OBJECTS = {
  Bracket: ['Paint', trianglesOf(bracket())],
  Bolt: [
    'Blacked',
    turned(
      [
        [-8, 0],
        [-8, 2.4],
        [-7.4, 3],
        [4.5, 3],
        [4.5, 5],
        [9.5, 5],
        [10, 4.5],
        [10, 2.8, 6],
        [7, 2.8, 6],
        [7, 0],
      ],
      24,
    ),
  ],
  Bush: [
    'Bronze',
    turned([
      [4, 6],
      [4, 13],
      [14, 13],
      [14, 16],
      [17, 16],
      [17, 6],
    ]),
  ],
  Pulley: [
    'Aluminium',
    turned(
      [
        [-18, 6],
        [-18, 12],
        [-14, 13],
        [-14, 24],
        [-18, 25],
        [-18, 36],
        [-16, 36],
        [-12, 28],
        [-8, 28],
        [-4, 36],
        [-2, 36],
        [-2, 25],
        [-6, 24],
        [-6, 13],
        [-2, 12],
        [-2, 6],
      ],
      72,
    ),
  ],
  Washer: ['Steel', ring(-20, -18, 6, 11)],
  Nut: ['Blacked', ring(-28, -20, 6, 10.4, 6)],
  Axle: [
    'Steel',
    turned([
      [-32, 0],
      [-32, 5],
      [-31, 6],
      [17, 6],
      [17, 10],
      [22, 10],
      [23, 9],
      [23, 0],
    ]),
  ],
};

const objectXml = ([name, [material, triangles]], index) =>
  `<object id="${index + 2}" name="${name}" pid="1" pindex="${Object.keys(MATERIALS).indexOf(material)}">${meshXml(triangles)}</object>`;

function itemsXml(name, index) {
  const upright = (place) => `1 0 0 0 1 0 0 0 1 ${place.join(' ')} 0`;
  const transforms = { Bracket: [upright([0, 0])], Bolt: BOLTS.map(upright) }[name] ?? [
    `0 1 0 0 0 1 1 0 0 ${AXLE.join(' ')}`,
  ];
  return transforms.map((transform) => `<item objectid="${index + 2}" transform="${transform}"/>`).join('');
}

/** An idler pulley on the bearing bracket, as 3MF. */
export function pulley() {
  const bases = Object.entries(MATERIALS).map(([name, color]) => `<base name="${name}" displaycolor="${color}"/>`);
  const resources = `<basematerials id="1">${bases.join('')}</basematerials>${Object.entries(OBJECTS).map(objectXml).join('')}`;
  return threeMfFile(resources, Object.keys(OBJECTS).map(itemsXml).join(''));
}
