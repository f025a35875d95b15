import { Niivue, SLICE_TYPE } from '@niivue/niivue';
import { addTag } from '../setting.js';
import { turn } from './view.js';

async function show(url, turns) {
  const canvas = addTag('div').appendChild(document.createElement('canvas'));
  // Its context must keep the picture, so that reading it needs no second frame.
  canvas.getContext('webgl2', { preserveDrawingBuffer: true });
  const viewer = new Niivue({ sliceType: SLICE_TYPE.RENDER, show3Dcrosshair: false, isOrientCube: false });
  await viewer.attachToCanvas(canvas);
  await viewer.loadVolumes([{ url, colormap: 'red', cal_min: 0, cal_max: 255 }]);
  if (turns) turn((degrees) => viewer.setRenderAzimuthElevation(degrees, 0));
  return () => [canvas];
}

export const still = ({ url }) => show(url, false);
export const turning = ({ url }) => show(url, true);
