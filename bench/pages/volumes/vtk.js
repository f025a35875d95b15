import '@kitware/vtk.js/Rendering/Profiles/Volume.js';
import vtkXMLImageDataReader from '@kitware/vtk.js/IO/XML/XMLImageDataReader.js';
import vtkVolume from '@kitware/vtk.js/Rendering/Core/Volume.js';
import vtkVolumeMapper from '@kitware/vtk.js/Rendering/Core/VolumeMapper.js';
import vtkGenericRenderWindow from '@kitware/vtk.js/Rendering/Misc/GenericRenderWindow.js';
import { addTag } from '../setting.js';
import { HALF_HEIGHT, turn } from './view.js';

async function show(url, turns) {
  const reply = fetch(url);
  const holder = addTag('div');
  const view = vtkGenericRenderWindow.newInstance({ background: [0, 0, 0] });
  view.setContainer(holder);
  view.resize();
  const reader = vtkXMLImageDataReader.newInstance();
  reader.parseAsArrayBuffer(await (await reply).arrayBuffer());
  const mapper = vtkVolumeMapper.newInstance({ sampleDistance: 1, autoAdjustSampleDistances: false });
  mapper.setInputData(reader.getOutputData(0));
  const volume = vtkVolume.newInstance();
  volume.setMapper(mapper);
  const property = volume.getProperty();
  property.setInterpolationTypeToLinear();
  property.getRGBTransferFunction(0).removeAllPoints();
  property.getRGBTransferFunction(0).addRGBPoint(0, 0.27, 0, 0);
  property.getRGBTransferFunction(0).addRGBPoint(255, 1, 0, 0);
  property.getScalarOpacity(0).removeAllPoints();
  property.getScalarOpacity(0).addPoint(0, 0);
  property.getScalarOpacity(0).addPoint(255, 1 - Math.exp(-40 / 255));
  const renderer = view.getRenderer();
  renderer.addVolume(volume);
  renderer.resetCamera();
  const camera = renderer.getActiveCamera();
  camera.setParallelProjection(true);
  camera.setParallelScale(HALF_HEIGHT);
  view.getRenderWindow().render();
  let last = 0;
  if (turns)
    turn((degrees) => {
      camera.azimuth(degrees - last);
      last = degrees;
      renderer.resetCameraClippingRange();
      view.getRenderWindow().render();
    });
  return () => [holder.querySelector('canvas')];
}

export const still = ({ url }) => show(url, false);
export const turning = ({ url }) => show(url, true);
