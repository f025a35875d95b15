import { runInWorker } from '../../load/worker-pool.js';

/** Every browser makes a canvas with sides of this length. */
const SAFE_SIDE = 4096;

/** Past its limit, a browser gives a canvas that stays blank, and says nothing. */
function holdsPixels(canvas: HTMLCanvasElement): boolean {
  const corner = [canvas.width - 1, canvas.height - 1, 1, 1] as const;
  try {
    const context = canvas.getContext('2d')!;
    context.fillRect(...corner);
    const [, , , alpha] = context.getImageData(...corner).data;
    context.clearRect(...corner);
    return alpha > 0;
  } catch {
    return false;
  }
}

export function makeCanvas([width, height]: number[]): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  if (Math.max(width, height) <= SAFE_SIDE || holdsPixels(canvas)) return canvas;
  canvas.width = 0;
  throw new RangeError(
    `A picture of ${width} × ${height} pixels is too large for this browser. Every browser can make ${SAFE_SIDE} × ${SAFE_SIDE}.`,
  );
}

export function toPng(canvas: HTMLCanvasElement): Promise<Blob> {
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error('The browser could not encode the picture.')))),
  );
}

/** Reading the pixels waits for the GPU, which may be seconds behind after a large load. A worker can afford that. */
export async function encodeCanvas(canvas: HTMLCanvasElement, type: string): Promise<Blob> {
  const picture = await createImageBitmap(canvas);
  canvas.width = 0;
  return runInWorker({ kind: 'picture', picture, type }, new AbortController().signal);
}
