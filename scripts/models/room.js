import { band, times } from './math.js';
import { Model, rectangle } from './model.js';

// In section, upright walls lean in at 45° for their last unit of height. The floor plates' tops are at y = 0.
const HALF_WIDTH = 6;
const HEIGHT = 4;
const LENGTH = 16;
const BAYS = 5;
const BAY = LENGTH / BAYS;
const SUBFLOOR = -0.03;
const THIN = { rise: 0.015 };

const bayCentre = (bay) => (bay + 0.5) * BAY - LENGTH / 2;

/** The walls and ceiling in section, `inset` into the room. */
function section(inset) {
  const mitre = inset * Math.tan(Math.PI / 8);
  const half = [
    [HALF_WIDTH - inset, SUBFLOOR],
    [HALF_WIDTH - inset, HEIGHT - 1 - mitre],
    [HALF_WIDTH - 1 - mitre, HEIGHT - inset],
  ];
  return [...half, ...half.map(([x, y]) => [-x, y]).reverse()];
}
const sectionAt = (z, inset) => section(inset).map(([x, y]) => [x, y, z]);

function rib(model, z) {
  const profile = [
    [-0.27, 0],
    [-0.27, 0.16, 'dark'],
    [-0.15, 0.34, 'steel'],
    [-0.04, 0.34, 'hull'],
    [0.04, 0.34, 'orange'],
    [0.15, 0.34, 'hull'],
    [0.27, 0.16, 'steel'],
    [0.27, 0, 'dark'],
  ];
  const rings = profile.map(([along, inset]) => sectionAt(z + along, inset));
  profile.slice(1).forEach(([, , material], i) => model.add(material, ...band(rings[i + 1], rings[i]).slice(0, -1)));
}

function floor(model) {
  const ground = model.surface([0, SUBFLOOR, 0], [1, 0, 0], [0, 0, -1]);
  const flush = { rise: -SUBFLOOR };
  for (const z of times(10, (i) => (i - 4.5) * 1.6)) {
    ground.plate('steel', [0, z], [2.36, 1.56], { ...flush, cut: 0.16 });
    for (const side of [-1, 1]) {
      ground.plate('cyan', [side * 1.3, z], [0.16, 1.3], flush);
      for (const x of [2.2, 3.76]) ground.plate('deck', [side * x, z], [1.52, 1.56], flush);
      for (let slat = -2; slat <= 2; slat++) ground.plate('dark', [side * 5.25, z + slat * 0.32], [1.36, 0.26], flush);
    }
  }
}

function vent(surface, centre, width, slats) {
  const frame = surface.plate('gap', centre, [width, slats * 0.13 + 0.16], { rise: 0.03, edge: 'steel' });
  for (let i = 0; i < slats; i++)
    frame.plate('steel', [0, (i - (slats - 1) / 2) * 0.13], [width - 0.16, 0.08], { rise: 0.03 });
}

function display(surface, [width, height], bars) {
  const glass = surface.plate('screen', [0, 0], [width, height], { rise: 0.05, cut: 0.12, edge: 'dark' });
  for (let i = 0; i < bars; i++) {
    const level = (height - 0.4) * (0.6 + 0.25 * Math.sin(i * 0.9) + 0.15 * Math.sin(i * 2.3));
    const centre = [((i + 0.5) / bars - 0.5) * (width - 0.4), 0.2 + (level - height) / 2];
    glass.plate(i % 5 === 3 ? 'orange' : 'cyan', centre, [(0.6 * (width - 0.4)) / bars, level], THIN);
  }
}

function wallBay(wall, x, hasDisplay) {
  wall.plate('dark', [x, 0.33], [2.6, 0.62], { rise: 0.14 }).plate('cyan', [0, 0], [2, 0.09], THIN);
  wall.plate('orange', [x, 2.8], [2.6, 0.24]);
  if (hasDisplay) {
    display(wall.plate('hull', [x, 1.66], [2.6, 1.92], { rise: 0.08, cut: 0.24 }), [2, 1.2], 9);
    return;
  }
  for (const side of [-1, 1]) {
    const locker = wall.plate('hull', [x + side * 0.66, 1.66], [1.27, 1.92], { rise: 0.08, cut: 0.18 });
    vent(locker, [0, -0.45], 0.8, 3);
    locker
      .plate('steel', [0, 0.4], [0.8, 0.62], { rise: 0.03, cut: 0.1 })
      .plate(side > 0 ? 'cyan' : 'red', [0.2, 0.12], [0.14, 0.08], THIN);
  }
}

function side(model, sign) {
  const along = [0, 0, sign];
  const wall = model.surface([sign * HALF_WIDTH, 0, 0], along, [0, 1, 0]);
  const cove = model.surface([sign * (HALF_WIDTH - 0.5), HEIGHT - 0.5, 0], along, [
    -sign * Math.SQRT1_2,
    Math.SQRT1_2,
    0,
  ]);
  for (let bay = 0; bay < BAYS; bay++) {
    wallBay(wall, bayCentre(bay), bay % 2 === 1);
    cove
      .plate('steel', [bayCentre(bay), 0], [2.6, 1.24], { rise: 0.06 })
      .plate('lamp', [0, 0], [2.1, 0.36], { rise: 0.06, cut: 0.1, edge: 'dark' });
  }
}

function ceiling(model) {
  const roof = model.surface([0, HEIGHT, 0], [1, 0, 0], [0, 0, 1]);
  for (const z of times(BAYS, bayCentre)) {
    const fitting = roof.plate('dark', [0, z], [2.4, 2.6], { rise: 0.1, cut: 0.3 });
    for (const sign of [-1, 1]) {
      fitting.plate('lamp', [sign * 0.45, 0], [0.4, 1.9], { cut: 0.1 });
      for (const x of [2.17, 4.03]) roof.plate(x < 3 ? 'hull' : 'steel', [sign * x, z], [1.8, 2.6], { rise: 0.05 });
    }
  }
}

function door(wall) {
  const frame = wall.plate('dark', [0, 1.68], [4, 3.4], { rise: 0.2, bevel: 0.16, cut: 0.6, edge: 'steel' });
  const opening = frame.plate('gap', [0, -0.04], [3.2, 2.96], { rise: 0.03, bevel: 0.07, cut: 0.44, edge: 'cyan' });
  for (const sign of [-1, 1]) {
    const leaf = opening.plate('orange', [sign * 0.745, 0], [1.46, 2.72], { rise: 0.06, cut: 0.34 });
    leaf.plate('screen', [0, 0.65], [0.8, 0.7], { rise: 0.03, cut: 0.16, edge: 'hull' });
    leaf.plate('hull', [sign * -0.48, -0.1], [0.14, 0.5], { rise: 0.06, bevel: 0.03 });
    for (let i = 0; i < 7; i++) leaf.plate(i % 2 ? 'gap' : 'yellow', [(i - 3) * 0.17, -0.75], [0.17, 0.34], THIN);
  }
  wall.plate('lamp', [0, 3.52], [1.8, 0.18], { rise: 0.06, bevel: 0.03, edge: 'dark' });
}

function end(model, sign, centrepiece) {
  const wall = model.surface([0, 0, (sign * LENGTH) / 2], [-sign, 0, 0], [0, 1, 0]);
  wall.fill('dark', section(0));
  for (const x of [-3.85, 3.85]) {
    wallBay(wall, x, false);
    vent(wall, [x * 0.92, 3.28], 2, 3);
  }
  centrepiece(wall);
}

function bridge(wall) {
  display(wall.plate('steel', [0, 2.1], [4.8, 2.7], { rise: 0.14, cut: 0.4 }), [4.1, 2], 19);
  vent(wall, [0, 0.36], 4.4, 3);
}

export function room() {
  const model = new Model();
  const shell = band(sectionAt(LENGTH / 2, 0), sectionAt(-LENGTH / 2, 0));
  model.add('dark', ...shell.slice(0, -1));
  model.surface([0, SUBFLOOR, 0], [1, 0, 0], [0, 0, -1]).fill('gap', rectangle(2 * HALF_WIDTH, LENGTH));
  floor(model);
  ceiling(model);
  for (const sign of [-1, 1]) side(model, sign);
  for (let bay = 1; bay < BAYS; bay++) rib(model, bay * BAY - LENGTH / 2);
  end(model, -1, door);
  end(model, 1, bridge);
  return model;
}
