import { add, cross, normalize, print, scale, subtract, TAU, times } from './math.js';

const RINGS = 200;
const SIDES = 20;
const RADIUS = 0.17;
/** How often a texture repeats along the tube, which keeps a 2:1 image in proportion. */
const REPEATS = 5;

/** A trefoil: a circle run twice, carried round another run once the other way. */
function curve(angle) {
  const x = Math.sin(angle) + 2 * Math.sin(2 * angle);
  const y = 2 * Math.cos(2 * angle) - Math.cos(angle);
  return scale([x, y, 1.15 * Math.sin(3 * angle)], 1 / 3);
}

function ring(angle) {
  const centre = curve(angle);
  const tangent = normalize(subtract(curve(angle + 1e-4), curve(angle - 1e-4)));
  // The curve never runs along z, so a frame taken from that axis closes on itself.
  const sideways = normalize(cross(tangent, [0, 0, 1]));
  const back = cross(tangent, sideways);
  return times(SIDES, (side) => {
    const normal = add(scale(back, Math.cos((side / SIDES) * TAU)), scale(sideways, -Math.sin((side / SIDES) * TAU)));
    return { position: add(centre, scale(normal, RADIUS)), normal };
  });
}

export function knot() {
  const vertices = times(RINGS, (i) => ring((i / RINGS) * TAU)).flat();
  const perRepeat = RINGS / REPEATS;
  const texCoords = times(perRepeat + 1, (i) => times(SIDES + 1, (side) => [i / perRepeat, 1 - side / SIDES])).flat();
  const corner = (i, step, side) => {
    const vertex = ((i + step) % RINGS) * SIDES + (side % SIDES) + 1;
    return `${vertex}/${((i % perRepeat) + step) * (SIDES + 1) + side + 1}/${vertex}`;
  };
  const face = (i, side) => [corner(i, 0, side), corner(i, 0, side + 1), corner(i, 1, side + 1), corner(i, 1, side)];
  return [
    ...vertices.map(({ position }) => `v ${print(position, 3)}`),
    ...texCoords.map((uv) => `vt ${print(uv, 3)}`),
    ...vertices.map(({ normal }) => `vn ${print(normal, 3)}`),
    ...times(RINGS, (i) => times(SIDES, (side) => `f ${face(i, side).join(' ')}`)).flat(),
    '',
  ].join('\n');
}
