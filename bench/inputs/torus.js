// Half-diagonal 1, so that <mesh-viewer> shows it at the size that the peers do.
const TUBE = 0.22;
const RING = Math.sqrt((1 - TUBE ** 2) / 2) - TUBE;

/** A torus of about that many triangles. Its vertices and faces are computed on demand, as there may be millions. */
export function torus(triangles) {
  const rows = Math.round(Math.sqrt(triangles / 4));
  const columns = rows * 2;
  return {
    vertexCount: (rows + 1) * (columns + 1),
    faceCount: rows * columns * 2,
    vertex(index) {
      const uv = [(index % (columns + 1)) / columns, Math.floor(index / (columns + 1)) / rows];
      const [around, across] = uv.map((share) => (share % 1) * 2 * Math.PI);
      const [x, y] = [Math.cos(around), Math.sin(around)];
      const normal = [x * Math.cos(across), y * Math.cos(across), Math.sin(across)];
      return { position: [x * RING + normal[0] * TUBE, y * RING + normal[1] * TUBE, normal[2] * TUBE], normal, uv };
    },
    face(index) {
      const cell = index >> 1;
      const corner = cell + Math.floor(cell / columns);
      const above = corner + columns + 1;
      return index % 2 ? [corner, above + 1, above] : [corner, corner + 1, above + 1];
    },
  };
}
