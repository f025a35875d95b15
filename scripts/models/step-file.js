// Writes STEP (AP214) assemblies of solids whose faces are level planes and upright walls.

const real = (value) =>
  (+value.toPrecision(15))
    .toExponential()
    .replace(/^(-?\d+)e/, '$1.e')
    .toUpperCase();
const reals = (values) => `(${values.map(real)})`;
const flag = (value) => (value ? '.T.' : '.F.');
const [X, Z] = [
  [1, 0, 0],
  [0, 0, 1],
];

/** Outlines run anticlockwise. */
export const circle = (radius, x = 0, y = 0) => ({ radius, corners: [[x + radius, y]], centre: [x, y] });
export const polygon = (sides, radius, turn = 0) => ({
  corners: Array.from({ length: sides }, (_, at) => turn + (2 * Math.PI * at) / sides).map((angle) => [
    radius * Math.cos(angle),
    radius * Math.sin(angle),
  ]),
});

class Writer {
  lines = [];
  #shared = new Map();

  add = (entity) => `#${this.lines.push(entity)}`;
  /** Faces that meet must name the very same edges and vertices. */
  once = (entity) => this.#shared.get(entity) ?? this.#shared.set(entity, this.add(entity)).get(entity);
  point = (place) => this.once(`CARTESIAN_POINT('',${reals(place)})`);
  direction = (way) => this.once(`DIRECTION('',${reals(way)})`);
  frame = (place, z = Z, x = X) =>
    this.once(`AXIS2_PLACEMENT_3D('',${this.point(place)},${this.direction(z)},${this.direction(x)})`);

  edge(from, to, curve) {
    const [start, end] = [from, to].map((place) => this.once(`VERTEX_POINT('',${this.point(place)})`));
    const vector = () => this.once(`VECTOR('',${this.direction(to.map((value, axis) => value - from[axis]))},1.)`);
    return this.once(
      `EDGE_CURVE('',${start},${end},${this.once(curve ?? `LINE('',${this.point(from)},${vector()})`)},.T.)`,
    );
  }

  ring({ corners, radius, centre }, z) {
    const curve = radius && `CIRCLE('',${this.frame([...centre, z])},${real(radius)})`;
    return corners.map((corner, at) => this.edge([...corner, z], [...corners[(at + 1) % corners.length], z], curve));
  }

  /** A loop is a list of `[edge, forwards]`, and whether it runs the way that the face needs. */
  face(surface, agrees, loops) {
    const bounds = loops.map(([edges, forwards]) => {
      const oriented = edges.map(([edge, way]) => this.add(`ORIENTED_EDGE('',*,*,${edge},${flag(way)})`));
      return this.add(`FACE_BOUND('',${this.add(`EDGE_LOOP('',(${oriented}))`)},${flag(forwards)})`);
    });
    return this.add(`ADVANCED_FACE('',(${bounds}),${this.add(surface)},${flag(agrees)})`);
  }

  level({ z, up, outlines }) {
    const loops = outlines.map((outline, at) => [this.ring(outline, z).map((edge) => [edge, true]), up === !at]);
    return this.face(`PLANE('',${this.frame([0, 0, z])})`, up, loops);
  }

  wall({ outline, from, to, isHole = false }) {
    const { corners, radius, centre } = outline;
    const [low, high] = [from, to].map((z) => this.ring(outline, z));
    const posts = corners.map((corner) => this.edge([...corner, from], [...corner, to]));
    return corners.map(([x, y], at) => {
      const next = (at + 1) % corners.length;
      const surface = radius
        ? `CYLINDRICAL_SURFACE('',${this.frame([...centre, from])},${real(radius)})`
        : `PLANE('',${this.frame([x, y, from], [corners[next][1] - y, x - corners[next][0], 0], Z)})`;
      const edges = [low[at], posts[next], high[at], posts[at]].map((edge, side) => [edge, side < 2]);
      return this.face(surface, !isHole, [[edges, !isHole]]);
    });
  }

  /** `unit` is an SI prefix such as `.MILLI.` or `$`, or a name with its length in millimetres. */
  context(unit) {
    const si = (prefix) => this.add(`(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT(${prefix},.METRE.))`);
    const converted = ({ name, millimetres }) => {
      const measure = this.add(`LENGTH_MEASURE_WITH_UNIT(LENGTH_MEASURE(${real(millimetres)}),${si('.MILLI.')})`);
      const exponents = this.add('DIMENSIONAL_EXPONENTS(1.,0.,0.,0.,0.,0.,0.)');
      return this.add(`(CONVERSION_BASED_UNIT('${name}',${measure})LENGTH_UNIT()NAMED_UNIT(${exponents}))`);
    };
    const units = [
      unit.name ? converted(unit) : si(unit),
      this.add('(NAMED_UNIT(*)PLANE_ANGLE_UNIT()SI_UNIT($,.RADIAN.))'),
      this.add('(NAMED_UNIT(*)SI_UNIT($,.STERADIAN.)SOLID_ANGLE_UNIT())'),
    ];
    return this.add(
      `(GEOMETRIC_REPRESENTATION_CONTEXT(3)GLOBAL_UNIT_ASSIGNED_CONTEXT((${units}))REPRESENTATION_CONTEXT('',''))`,
    );
  }

  product(name, shape) {
    const application = this.once("APPLICATION_CONTEXT('automotive design')");
    const product = this.add(
      `PRODUCT('${name}','${name}','',(${this.once(`PRODUCT_CONTEXT('',${application},'mechanical')`)}))`,
    );
    const formation = this.add(`PRODUCT_DEFINITION_FORMATION('','',${product})`);
    const context = this.once(`PRODUCT_DEFINITION_CONTEXT('part definition',${application},'design')`);
    const definition = this.add(`PRODUCT_DEFINITION('design','',${formation},${context})`);
    this.add(`SHAPE_DEFINITION_REPRESENTATION(${this.add(`PRODUCT_DEFINITION_SHAPE('','',${definition})`)},${shape})`);
    return { definition, shape };
  }

  paint(solid, color, context) {
    const style = [
      (inner) => `FILL_AREA_STYLE_COLOUR('',${inner})`,
      (inner) => `FILL_AREA_STYLE('',(${inner}))`,
      (inner) => `SURFACE_STYLE_FILL_AREA(${inner})`,
      (inner) => `SURFACE_SIDE_STYLE('',(${inner}))`,
      (inner) => `SURFACE_STYLE_USAGE(.BOTH.,${inner})`,
      (inner) => `PRESENTATION_STYLE_ASSIGNMENT((${inner}))`,
      (inner) => `STYLED_ITEM('color',(${inner}),${solid})`,
    ].reduce((inner, wrap) => this.add(wrap(inner)), this.add(`COLOUR_RGB('',${color.map(real)})`));
    this.add(`MECHANICAL_DESIGN_GEOMETRIC_PRESENTATION_REPRESENTATION('',(${style}),${context})`);
  }

  place(part, assembly, place) {
    const move = this.add(`ITEM_DEFINED_TRANSFORMATION('','',${this.frame([0, 0, 0])},${this.frame(place)})`);
    const relation = this.add(
      `(REPRESENTATION_RELATIONSHIP('','',${part.shape},${assembly.shape})REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION(${move})SHAPE_REPRESENTATION_RELATIONSHIP())`,
    );
    const usage = this.add(
      `NEXT_ASSEMBLY_USAGE_OCCURRENCE('${this.lines.length}','','',${assembly.definition},${part.definition},$)`,
    );
    this.add(
      `CONTEXT_DEPENDENT_SHAPE_REPRESENTATION(${relation},${this.add(`PRODUCT_DEFINITION_SHAPE('','',${usage})`)})`,
    );
  }
}

/** The faces of an outline with holes, between two heights. */
export const slab = (outline, holes, from, to) => ({
  levels: [from, to].map((z) => ({ z, up: z === to, outlines: [outline, ...holes] })),
  walls: [outline, ...holes].map((each) => ({ outline: each, from, to, isHole: each !== outline })),
});

/** A part has a `name`, a `color` in sRGB, its `levels` and `walls`, and the `places` of its copies. */
export function stepFile(name, parts, unit = '.MILLI.') {
  const writer = new Writer();
  const context = writer.context(unit);
  const origin = writer.frame([0, 0, 0]);
  const frames = new Set([origin, ...parts.flatMap(({ places = [] }) => places.map((place) => writer.frame(place)))]);
  const assembly = writer.product(name, writer.add(`SHAPE_REPRESENTATION('',(${[...frames]}),${context})`));
  for (const { name, color, levels, walls, places = [[0, 0, 0]] } of parts) {
    const faces = [...levels.map((level) => writer.level(level)), ...walls.flatMap((wall) => writer.wall(wall))];
    const solid = writer.add(`MANIFOLD_SOLID_BREP('',${writer.add(`CLOSED_SHELL('',(${faces}))`)})`);
    const shape = writer.add(`ADVANCED_BREP_SHAPE_REPRESENTATION('',(${origin},${solid}),${context})`);
    const part = writer.product(name, shape);
    writer.paint(solid, color, context);
    for (const place of places) writer.place(part, assembly, place);
  }
  return `ISO-10303-21;
HEADER;
FILE_DESCRIPTION((''),'2;1');
FILE_NAME('${name}','',(''),(''),'','meshlight','');
FILE_SCHEMA(('AUTOMOTIVE_DESIGN'));
ENDSEC;
DATA;
${writer.lines.map((line, at) => `#${at + 1}=${line};`).join('\n')}
ENDSEC;
END-ISO-10303-21;
`;
}
