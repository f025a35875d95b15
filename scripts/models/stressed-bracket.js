// A steel bracket that is held at its top and loaded at its tip, solved by finite elements. In mm, N and MPa.
import { deflateSync } from 'node:zlib';
import { block, gridPiece, vtkFile } from './vtk-file.js';

const [YOUNG, POISSON, LOAD] = [210_000, 0.3, 1500];
const [LAMBDA, MU] = [(YOUNG * POISSON) / (1 + POISSON) / (1 - 2 * POISSON), YOUNG / 2 / (1 + POISSON)];
const CELLS = [40, 5, 8];
const XYZ = [0, 1, 2];
const CORNERS = [-1, 1].flatMap((k) => [
  [-1, -1, k],
  [1, -1, k],
  [1, 1, k],
  [-1, 1, k],
]);

const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
const cross = (a, b) => XYZ.map((i) => a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);

/** Down the leg, round the bend, and along the arm, which tapers. */
function place(along, across, deep) {
  const [leg, arm] = [Math.max(1 - along / 0.25, 0), Math.max(along / 0.5 - 1, 0)];
  const angle = (Math.min(Math.max(along / 0.25 - 1, 0), 1) * Math.PI) / 2;
  const radius = 16 + (0.5 - across) * (14 - 7 * arm);
  return [70 * arm - radius * Math.cos(angle), 32 * leg - radius * Math.sin(angle), (deep - 0.5) * (36 - 14 * arm)];
}

/** The gradient of each corner's shape function at a place in a cell, and the volume that the place stands for. */
function gradientsAt(corners, at) {
  const local = CORNERS.map((signs) =>
    XYZ.map((i) => XYZ.reduce((all, j) => all * (i === j ? signs[j] : 1 + signs[j] * at[j]), 1 / 8)),
  );
  const rows = XYZ.map((i) =>
    XYZ.map((j) => local.reduce((sum, slope, corner) => sum + slope[i] * corners[corner][j], 0)),
  );
  const duals = XYZ.map((i) => cross(rows[(i + 1) % 3], rows[(i + 2) % 3]));
  const volume = dot(rows[0], duals[0]);
  const gradients = local.map((slope) =>
    XYZ.map(
      (j) =>
        dot(
          slope,
          duals.map((dual) => dual[j]),
        ) / volume,
    ),
  );
  return { gradients, volume: Math.abs(volume) };
}

function stiffnessOf(corners) {
  const matrix = new Float64Array(24 * 24);
  for (const signs of CORNERS) {
    const { gradients, volume } = gradientsAt(
      corners,
      signs.map((sign) => sign / Math.sqrt(3)),
    );
    for (let at = 0; at < matrix.length; at++) {
      const [row, column] = [Math.floor(at / 24), at % 24];
      const [a, b, i, j] = [gradients[Math.floor(row / 3)], gradients[Math.floor(column / 3)], row % 3, column % 3];
      matrix[at] += volume * (LAMBDA * a[i] * b[j] + MU * (a[j] * b[i] + (i === j ? dot(a, b) : 0)));
    }
  }
  return matrix;
}

/** By conjugate gradients. */
function solve(times, load) {
  const [answer, rest, direction] = [load.map(() => 0), load.slice(), load.slice()];
  for (let size = dot(rest, rest); size > 1e-10 * dot(load, load);) {
    const pushed = times(direction);
    const [step, before] = [size / dot(direction, pushed), size];
    direction.forEach((value, at) => ((answer[at] += step * value), (rest[at] -= step * pushed[at])));
    size = dot(rest, rest);
    direction.forEach((value, at) => (direction[at] = rest[at] + (size / before) * value));
  }
  return answer;
}

export function stressedBracket() {
  const grid = block(CELLS, place);
  const count = grid.points.length / 3;
  const cells = Array.from({ length: grid.connectivity.length / 8 }, (_, cell) => {
    const points = grid.connectivity.slice(cell * 8, cell * 8 + 8);
    const corners = points.map((point) => grid.points.slice(point * 3, point * 3 + 3));
    return {
      points,
      corners,
      unknowns: points.flatMap((point) => XYZ.map((i) => point * 3 + i)),
      matrix: stiffnessOf(corners),
    };
  });
  const stationOf = (unknown) => Math.floor(unknown / 3) % (CELLS[0] + 1);
  const share = -LOAD / (count / (CELLS[0] + 1));
  const load = new Float64Array(count * 3).map((_, at) => (stationOf(at) === CELLS[0] && at % 3 === 1 ? share : 0));
  const U = solve((vector) => {
    const forces = new Float64Array(vector.length);
    for (const { unknowns, matrix } of cells) {
      for (let row = 0; row < 24; row++) {
        for (let column = 0; column < 24; column++)
          forces[unknowns[row]] += matrix[row * 24 + column] * vector[unknowns[column]];
      }
    }
    return forces.map((force, at) => (stationOf(at) ? force : 0));
  }, load);

  // The von Mises stress, as the mean of what the cells round a point give.
  const around = Array.from({ length: count }, () => []);
  for (const { points, corners } of cells) {
    CORNERS.forEach((signs, corner) => {
      const { gradients } = gradientsAt(corners, signs);
      const slope = (i, j) => points.reduce((sum, point, at) => sum + U[point * 3 + i] * gradients[at][j], 0);
      const mean = (slope(0, 0) + slope(1, 1) + slope(2, 2)) / 3;
      const deviator = XYZ.flatMap((i) => XYZ.map((j) => MU * (slope(i, j) + slope(j, i) - (i === j ? 2 * mean : 0))));
      around[points[corner]].push(Math.sqrt(1.5 * dot(deviator, deviator)));
    });
  }
  const stress = around.map((own) => own.reduce((sum, value) => sum + value) / own.length);
  return vtkFile('UnstructuredGrid', '', (array) => gridPiece(array, { ...grid, pointData: { stress, U } }), {
    compress: deflateSync,
  });
}
