// The attributes that make a viewer start with the camera that a reader has given it.
import type { Viewer } from './viewers.js';

export interface KeptCamera {
  /** Null removes the attribute. */
  attributes: Record<string, string | null>;
  /** The attributes whose formulas stay, although the reader has taken the camera away from them. */
  formulas: string[];
  /** Whether the camera was moved back, to make up for an open panel. */
  movedBack: boolean;
}

/** Left round the content when the camera is moved back. */
const MARGIN = 1.05;

const distance = (a: number[], b: number[]): number => Math.hypot(...a.map((part, axis) => part - b[axis]));
const isFormula = (text: string | null): boolean => !!text?.trim().startsWith('=');

/**
 * An open panel shrinks the picture into the room that it leaves, which then shows more than the field of view. This
 * gives how many times as far from its target the camera must stand for all that is drawn there to be in view without it.
 */
function overflow({ painter: { viewport }, canvas }: Viewer): number {
  if (!viewport || !canvas?.width || !canvas.height) return 1;
  const [width, height] = [Math.round(canvas.width * viewport[0]), Math.round(canvas.height * viewport[1])];
  const scale = Math.min(width, height) / Math.min(canvas.width, canvas.height);
  const copy = new OffscreenCanvas(width, height).getContext('2d')!;
  copy.drawImage(canvas, 0, 0);
  const { data } = copy.getImageData(0, 0, width, height);
  let reach = 0;
  for (let pixel = 0; pixel < width * height; pixel++) {
    if (!data[pixel * 4 + 3]) continue;
    const across = Math.abs(2 * (pixel % width) - width) / canvas.width;
    const up = Math.abs(2 * Math.floor(pixel / width) - height) / canvas.height;
    reach = Math.max(reach, across / scale, up / scale);
  }
  return reach > 1 ? reach * MARGIN : 1;
}

/** A step's camera is written even where the viewer's own attributes give it. */
export function keptCamera(viewer: Viewer, isForStep = false): KeptCamera {
  const kept: KeptCamera = { attributes: {}, formulas: [], movedBack: false };
  const { moved } = viewer.cameraController;
  const isPlaced = viewer.hasAttribute('view') || viewer.hasAttribute('camera-position');
  if (!isForStep && !moved && (isPlaced || isFormula(viewer.getAttribute('camera-target')))) return kept;
  if (!isForStep && isFormula(viewer.getAttribute('camera-position')))
    return { ...kept, formulas: ['camera-position'] };

  // Where it turns by itself, the markup gives the camera at the start of the clock.
  const start =
    viewer.hasAttribute('auto-rotate') && viewer.cameraController.attributesAt(viewer.paused ? viewer.time : 0);
  const { cameraPosition, cameraTarget: target } = start || viewer;
  // A camera that flies or walks might back into a wall.
  const back = moved && viewer.camera === 'orbit' ? overflow(viewer) : 1;
  const position = cameraPosition.map((part, axis) => target[axis] + (part - target[axis]) * back);
  // To a ten-thousandth of the camera's distance, however far from the origin it stands.
  const decimals = Math.min(Math.max(Math.ceil(4 - Math.log10(distance(position, target))), 0), 20);
  const written = (vector: number[]): string => vector.map((part) => Number(part.toFixed(decimals))).join(' ');

  kept.movedBack = back > 1;
  kept.attributes = { view: null, 'camera-position': written(position) };
  if (isForStep || !isFormula(viewer.getAttribute('camera-target'))) kept.attributes['camera-target'] = written(target);
  else if (distance(viewer.settings.cameraTarget ?? target, target) > 10 ** -decimals)
    kept.formulas = ['camera-target'];
  return kept;
}
