import { deflateSync } from 'node:zlib';
import { collection, vtkFile } from './vtk-file.js';

const [CELLS, STEPS, PERIOD] = [56, 20, 2];

/** One period of the ripples from two sources, as a series of images that lie flat. */
export function wave() {
  const extent = `0 ${CELLS} 0 0 0 ${CELLS}`;
  const frame = (step) => {
    const height = new Float32Array((CELLS + 1) ** 2).map((_, at) => {
      const [x, z] = [at % (CELLS + 1), Math.floor(at / (CELLS + 1))].map((index) => (2 * index) / CELLS - 1);
      const ripple = (r) => (0.06 * Math.cos(13 * r - (2 * Math.PI * step) / STEPS)) / Math.sqrt(1 + 5 * r);
      // Few digits compress well.
      return Math.round((ripple(Math.hypot(x - 0.4, z, 0.08)) + ripple(Math.hypot(x + 0.4, z, 0.08))) * 4096) / 4096;
    });
    return vtkFile(
      'ImageData',
      `WholeExtent="${extent}" Origin="-1 0 -1" Spacing="${2 / CELLS} 1 ${2 / CELLS}"`,
      (array) => `<Piece Extent="${extent}">\n<PointData>\n${array('height', height)}</PointData>\n</Piece>\n`,
      { compress: deflateSync },
    );
  };
  const steps = Array.from({ length: STEPS }, (_, step) => [
    (PERIOD * step) / STEPS,
    `wave-${String(step).padStart(2, '0')}.vti`,
  ]);
  return { 'wave.pvd': collection(steps), ...Object.fromEntries(steps.map(([, name], step) => [name, frame(step)])) };
}
