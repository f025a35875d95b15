/** A Gaussian takes three texels of four numbers: x, y, z, opacity; xx, xy, xz, yy; yz, zz, red with green, blue. */
export const GAUSSIAN_TEXELS = 3;

/** By degree, the harmonics of one colour beyond the constant one, and the texels that they take. */
export const HARMONICS = [0, 3, 8, 15];
export const HARMONIC_TEXELS = [0, 1, 2, 4];

/** @internal The Gaussians round a model's points, in the same order, and laid out as the GPU reads them. */
export interface Splats {
  count: number;
  gaussians: Float32Array;
  /** Of the spherical harmonics, from 0 to 3. */
  degree: number;
  /** Half floats: for each splat, the texels of red, of green and of blue. */
  harmonics: Uint16Array;
  /** It was trained with a filter that keeps a small splat's total opacity. */
  antialiased: boolean;
  /** Round all but the strays. Like the Gaussians' centres, it is not measured from the model's origin. */
  core: { min: [number, number, number]; max: [number, number, number]; radius: number };
}
