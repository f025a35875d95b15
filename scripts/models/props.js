// Each prop stands on y = 0, is centred on x and z, and faces +z.
import { band } from './math.js';
import { Model, rectangle } from './model.js';

const THIN = { rise: 0.008 };

/** The distance from the axis to the middle of a side of an octagon. */
const apothem = (radius) => radius * Math.cos(Math.PI / 8);

/** Stacks square rings of `[width, y, material of the band that ends there]` with cut corners, and closes the ends. */
function stack(model, cut, profile) {
  const rings = profile.map(([width, y]) => rectangle(width, width, cut).map(([x, z]) => [x, y, -z]));
  profile.slice(1).forEach(([, , material], i) => model.add(material, ...band(rings[i], rings[i + 1])));
  model.add(profile.at(-1)[2], rings.at(-1), rings[0].toReversed());
}

export function crate() {
  const model = new Model();
  stack(model, 0.09, [
    [0.92, 0],
    [1, 0.04, 'dark'],
    [1, 0.15, 'dark'],
    [0.92, 0.18, 'steel'],
    [0.92, 0.79, 'orange'],
    [1, 0.82, 'steel'],
    [1, 0.93, 'dark'],
    [0.92, 0.97, 'dark'],
  ]);
  for (const wall of model.around(4, 0.46, 0.485)) {
    const label = wall.plate('hull', [0, 0], [0.48, 0.44], { rise: 0.025, cut: 0.08 });
    label.plate('gap', [0, 0.08], [0.28, 0.08], THIN);
    for (const x of [-0.1, 0, 0.1]) label.plate(x > 0 ? 'cyan' : 'deck', [x, -0.08], [0.07, 0.1], THIN);
    for (const x of [-0.31, 0.31]) wall.plate('dark', [x, 0], [0.07, 0.58], { rise: 0.03, bevel: 0.015 });
  }
  model
    .surface([0, 0.97, 0], [1, 0, 0], [0, 0, -1])
    .plate('orange', [0, 0], [0.72, 0.72], { rise: 0.03, cut: 0.12, edge: 'steel' });
  return model;
}

export function pillar() {
  const model = new Model();
  model.lathe(8, [
    [0.55, 0],
    [0.55, 0.22, 'dark'],
    [0.42, 0.42, 'steel'],
    [0.42, 0.6, 'orange'],
    [0.34, 0.68, 'dark'],
    [0.34, 3.32, 'steel'],
    [0.42, 3.4, 'dark'],
    [0.42, 3.52, 'orange'],
    [0.55, 3.72, 'steel'],
    [0.55, 4, 'dark'],
  ]);
  model.around(8, apothem(0.34), 2).forEach((facet, i) => {
    if (i % 2)
      facet.plate('gap', [0, 0], [0.2, 2.4], { rise: 0.015 }).plate('cyan', [0, 0], [0.09, 2.2], { rise: 0.015 });
    else for (const y of [-0.85, 0, 0.85]) facet.plate('hull', [0, y], [0.25, 0.82], { rise: 0.05, bevel: 0.035 });
  });
  return model;
}

export function controlConsole() {
  const model = new Model();
  // In section, as z and y: up the front, over the desk and the screen, and down the back.
  const section = [
    [0.2, 0],
    [0.2, 0.66],
    [0.45, 0.78],
    [0.45, 0.86],
    [-0.15, 1.02],
    [-0.3, 1.6],
    [-0.4, 1.6],
    [-0.45, 0.9],
    [-0.45, 0],
  ];
  const slice = (x) => section.map(([z, y]) => [x, y, z]);
  const materials = ['steel', 'dark', 'orange', 'hull', 'hull', 'orange', 'steel', 'steel', 'dark'];
  band(slice(0.8), slice(-0.8)).forEach((quad, i) => model.add(materials[i], quad));
  // The section is concave, so each end is closed by convex pieces that any reader can triangulate.
  for (const piece of [
    [0, 1, 7, 8],
    [1, 2, 3, 4, 7],
    [4, 5, 6, 7],
  ]) {
    model.add(
      'deck',
      piece.map((i) => slice(-0.8)[i]),
      piece.map((i) => slice(0.8)[i]).reverse(),
    );
  }
  const facet = (i) => {
    const [[z0, y0], [z1, y1]] = section.slice(i);
    const length = Math.hypot(z1 - z0, y1 - y0);
    return model.surface([0, (y0 + y1) / 2, (z0 + z1) / 2], [1, 0, 0], [0, (y1 - y0) / length, (z1 - z0) / length]);
  };

  for (const x of [-0.38, 0.38]) {
    const hatch = facet(0).plate('dark', [x, 0], [0.68, 0.52], { rise: 0.02, cut: 0.06 });
    for (const y of [-0.12, 0, 0.12]) hatch.plate('steel', [0, y], [0.48, 0.06], { rise: 0.015 });
  }
  facet(7).plate('dark', [0, 0], [1.4, 0.7], { rise: 0.02, cut: 0.1 });

  const desk = facet(3).plate('dark', [0, 0], [1.48, 0.52], { rise: 0.015, cut: 0.05 });
  for (let key = 0; key < 21; key++) {
    const material = { 3: 'yellow', 8: 'cyan', 13: 'red', 18: 'cyan' }[key] ?? 'hull';
    desk.plate(material, [-0.6 + (key % 7) * 0.12, (Math.floor(key / 7) - 1) * 0.13], [0.1, 0.1], {
      rise: 0.02,
      bevel: 0.012,
    });
  }
  desk
    .plate('screen', [0.46, 0], [0.38, 0.38], { rise: 0.015, cut: 0.11, edge: 'cyan' })
    .plate('red', [0, 0], [0.14, 0.14], { rise: 0.04, bevel: 0.02, cut: 0.04 });

  const screen = facet(4).plate('screen', [0, 0], [1.48, 0.5], { rise: 0.02, cut: 0.05, edge: 'gap' });
  for (let bar = 0; bar < 12; bar++) {
    screen.plate('cyan', [-0.62 + bar * 0.065, 0], [0.045, 0.06 + 0.28 * Math.sin(bar * 0.55 + 0.3) ** 2], THIN);
  }
  [0.42, 0.3, 0.38, 0.2].forEach((width, i) =>
    screen.plate(i ? 'hull' : 'orange', [0.22 + width / 2, 0.14 - i * 0.095], [width, 0.05], THIN),
  );
  return model;
}

export function reactor() {
  const model = new Model();
  model.lathe(8, [
    [1.2, 0],
    [1.2, 0.1, 'dark'],
    [1.08, 0.2, 'orange'],
    [0.92, 0.2, 'deck'],
    [0.8, 0.3, 'dark'],
    [0.8, 0.68, 'steel'],
    [0.62, 0.76, 'hull'],
    [0, 0.76, 'dark'],
  ]);
  model.lathe(32, [
    [0.5, 0.76],
    [0.5, 0.84, 'cyan'],
    [0.72, 0.92, 'dark'],
    [0.72, 0.97, 'orange'],
    [0.68, 1, 'hull'],
    [0.56, 1, 'hull'],
    [0.48, 0.94, 'dark'],
    [0.38, 0.94, 'cyan'],
    [0.26, 0.9, 'screen'],
    [0.16, 0.95, 'cyan'],
    [0, 0.95, 'lamp'],
  ]);
  model.around(8, apothem(0.8), 0.49).forEach((facet, i) => {
    if (i % 2) {
      facet
        .plate('hull', [0, -0.02], [0.44, 0.34], { rise: 0.2, bevel: 0.07 })
        .plate('orange', [0, 0], [0.18, 0.08], THIN);
      return;
    }
    const window = facet.plate('gap', [0, 0], [0.52, 0.3], { rise: 0.02, cut: 0.05 });
    for (const x of [-0.14, 0, 0.14]) window.plate('cyan', [x, 0], [0.09, 0.2], { rise: 0.015 });
  });
  return model;
}
