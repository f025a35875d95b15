import { SparkRenderer, SplatMesh } from '@sparkjsdev/spark';
import { PerspectiveCamera, Scene } from 'three';
import { DEGREES_A_SECOND, FOV } from '../setting.js';
import { addRenderer } from '../three/stage.js';
import { DISTANCE } from './view.js';

async function show(url, turns) {
  const capture = new SplatMesh({ url });
  // Half a turn about x stands it upright.
  capture.quaternion.set(1, 0, 0, 0);
  // Spark's blur and order are set to those of the original method.
  const renderer = addRenderer({ preserveDrawingBuffer: true });
  const spark = new SparkRenderer({
    renderer,
    preBlurAmount: 0.3,
    blurAmount: 0,
    sortRadial: false,
    autoUpdate: false,
  });
  const scene = new Scene().add(spark, capture);
  const camera = new PerspectiveCamera(FOV, 1, 0.1, 20);
  const aim = (angle) => {
    camera.position.set(DISTANCE * Math.sin(angle), 0, DISTANCE * Math.cos(angle));
    camera.lookAt(0, 0, 0);
    camera.updateMatrixWorld();
  };
  aim(0);
  await capture.initialized;
  scene.updateMatrixWorld();
  await spark.update({ scene, camera });
  renderer.render(scene, camera);
  spark.autoUpdate = turns;
  if (turns)
    renderer.setAnimationLoop((now) => {
      aim(((now / 1000) * DEGREES_A_SECOND * Math.PI) / 180);
      renderer.render(scene, camera);
    });
  return () => [renderer.domElement];
}

export const still = ({ url }) => show(url, false);
export const turning = ({ url }) => show(url, true);
