import { add, band, cross, faceNormal, print, scale, TAU, times } from './math.js';

/** Flat faces sorted by material, written as OBJ. */
export class Model {
  #faces = new Map();

  get materials() {
    return [...this.#faces.keys()];
  }

  add(material, ...faces) {
    if (!this.#faces.has(material)) this.#faces.set(material, []);
    this.#faces.get(material).push(...faces);
  }

  /** Turns a profile of `[radius, y, material of the band that ends there]` about y. A last radius of 0 closes it. */
  lathe(sides, profile) {
    const rings = profile.map(([radius, y]) =>
      times(sides, (i) => [
        radius * Math.sin(((i + 0.5) / sides) * TAU),
        y,
        radius * Math.cos(((i + 0.5) / sides) * TAU),
      ]),
    );
    profile.slice(1).forEach(([radius, , material], i) => {
      this.add(material, ...(radius ? band(rings[i], rings[i + 1]) : [rings[i]]));
    });
  }

  /** A surface to build on. It faces the side from which `up` lies anticlockwise of `right`. */
  surface(origin, right, up) {
    return new Surface(this, origin, right, up);
  }

  /** Upright surfaces at a distance from the y axis, facing outwards. */
  around(count, distance, y = 0) {
    return times(count, (i) => {
      const [sin, cos] = [Math.sin((i / count) * TAU), Math.cos((i / count) * TAU)];
      return this.surface([sin * distance, y, cos * distance], [cos, 0, -sin], [0, 1, 0]);
    });
  }

  toObj(library) {
    const positions = new Map();
    const normals = new Map();
    const indexIn = (pool, line) => pool.get(line) ?? pool.set(line, pool.size + 1).size;
    const body = [...this.#faces].flatMap(([material, faces]) => [
      ...(library ? [`usemtl ${material}`] : []),
      ...faces.map((face) => {
        const normal = indexIn(normals, `vn ${print(faceNormal(face), 3)}`);
        return `f ${face.map((point) => `${indexIn(positions, `v ${print(point, 3)}`)}//${normal}`).join(' ')}`;
      }),
    ]);
    return [...(library ? [`mtllib ${library}`] : []), ...positions.keys(), ...normals.keys(), ...body, ''].join('\n');
  }
}

class Surface {
  constructor(model, origin, right, up) {
    Object.assign(this, { model, origin, right, up, normal: cross(right, up) });
  }

  point([x, y], height = 0) {
    return add(this.origin, scale(this.right, x), scale(this.up, y), scale(this.normal, height));
  }

  fill(material, outline) {
    this.model.add(
      material,
      outline.map((corner) => this.point(corner)),
    );
  }

  /**
   * Raises a bevelled plate with no back, so that no two faces share a plane, and returns its top, centred on it.
   * `cut` takes the corners off, and `edge` is the material of the bevel.
   */
  plate(material, [x, y], [width, height], { rise = 0.04, bevel = rise, cut = 0, edge = material } = {}) {
    const ring = (inset, lift) =>
      rectangle(width - 2 * inset, height - 2 * inset, cut && cut - 0.586 * inset).map(([u, v]) =>
        this.point([x + u, y + v], lift),
      );
    const top = ring(bevel, rise);
    this.model.add(edge, ...band(ring(0, 0), top));
    this.model.add(material, top);
    return new Surface(this.model, this.point([x, y], rise), this.right, this.up);
  }
}

/** Anticlockwise about the origin, with its corners cut off by `cut`. */
export function rectangle(width, height, cut = 0) {
  const [x, y] = [width / 2, height / 2];
  const half = cut
    ? [
        [x - cut, -y],
        [x, cut - y],
        [x, y - cut],
        [x - cut, y],
      ]
    : [
        [x, -y],
        [x, y],
      ];
  return [...half, ...half.map(([u, v]) => [-u, -v])];
}
