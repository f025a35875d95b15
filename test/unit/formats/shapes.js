const QUADS = [
  [0, 3, 2, 1],
  [4, 5, 6, 7],
  [0, 1, 5, 4],
  [1, 2, 6, 5],
  [2, 3, 7, 6],
  [3, 0, 4, 7],
];
const cut = (quads) =>
  quads.flatMap(([a, b, c, d]) => [
    [a, b, c],
    [a, c, d],
  ]);

/** The 1 × 2 × 3 box of the mesh cases. */
export const BOX = {
  vertices: [4.75, 7.75].flatMap((z) => [
    [1.5, -2.25, z],
    [2.5, -2.25, z],
    [2.5, -0.25, z],
    [1.5, -0.25, z],
  ]),
  triangles: cut(QUADS),
};

export const TRIANGLE = {
  vertices: [
    [0, 0, 0],
    [1, 0, 0],
    [0, 1, 0],
  ],
  triangles: [[0, 1, 2]],
};

/** A closed solid round the z axis, from a profile of [radius, z] pairs that runs upwards. */
export function lathe(sides, profile) {
  const ring = (radius, z) =>
    Array.from({ length: sides }, (_, i) =>
      [Math.cos, Math.sin].map((f) => radius * f((2 * Math.PI * i) / sides)).concat(z),
    );
  const vertices = profile.flatMap(([radius, z]) => ring(radius, z));
  const at = (level, i) => level * sides + (i % sides);
  const top = profile.length - 1;
  const quads = [];
  const caps = [];
  for (let level = 0; level < top; level++) {
    for (let i = 0; i < sides; i++)
      quads.push([at(level, i), at(level, i + 1), at(level + 1, i + 1), at(level + 1, i)]);
  }
  for (let i = 2; i < sides; i++) caps.push([0, i, i - 1], [at(top, 0), at(top, i - 1), at(top, i)]);
  return { vertices, triangles: [...cut(quads), ...caps] };
}
