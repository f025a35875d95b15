import type { Vec3 } from '../../../core/geometry/types.js';
import { along, subtract } from '../../../core/math.js';
import type { Camera } from '../../../core/scene/camera.js';
import type { Point } from '../../viewer/pointer-input.js';

/** What is drawn on, over the picture. */
export interface DraftingSheet {
  readonly svg: SVGElement;
  readonly texts: HTMLElement;
  /** Of the picture, and of what the panel leaves free, in CSS pixels. */
  readonly size: Point;
  readonly free: Point;
  readonly camera: Camera;
}

export const project = ({ camera, size }: DraftingSheet, point: Vec3): Point | undefined =>
  camera.project(point)?.map((fraction, axis) => fraction * size[axis]) as Point | undefined;

/** A line on the screen, cut off where it goes behind the camera. */
export function projectLine(sheet: DraftingSheet, ends: Vec3[]): Point[] | undefined {
  const { camera } = sheet;
  const depths = ends.map((end) => (camera.orthographic ? 1 : camera.depthOf(end) - camera.near));
  if (depths.every((depth) => depth < 0)) return undefined;
  const cut = along(ends[0], subtract(ends[1], ends[0]), depths[0] / (depths[0] - depths[1]));
  return ends.map((end, index) => project(sheet, depths[index] < 0 ? cut : end)!);
}

/** A length to the digits that 32-bit positions hold in a model of that size, and five at most. */
export function formatLength(length: number, units: string, size = length): string {
  const finest = Math.floor(Math.log10(size || 1)) - 6;
  const decimals = Math.min(Math.max(-Math.max(Math.floor(Math.log10(length || 1)) - 4, finest + 1), 0), 20);
  return `${Number(length.toFixed(decimals))} ${units}`.trim();
}
