import { AmbientLight, MeshLambertMaterial, PerspectiveCamera, PointLight, Scene, WebGLRenderer } from 'three';
import { FOV, SIZE } from '../setting.js';

export function makeRenderer({ width = SIZE, height = SIZE, ...options } = {}) {
  const renderer = new WebGLRenderer({ antialias: true, alpha: true, ...options });
  renderer.setSize(width, height);
  return renderer;
}

export function addRenderer(options) {
  const renderer = makeRenderer(options);
  document.body.append(renderer.domElement);
  return renderer;
}

export const redLambert = (options) => new MeshLambertMaterial({ color: 'red', ...options });

/** One point light and some ambient light, as a viewer has. */
export function makeStage({ position, target }, object) {
  const camera = new PerspectiveCamera(FOV, 1, 0.1, 20);
  camera.position.set(...position);
  camera.lookAt(...target);
  const light = new PointLight('white', 50);
  light.position.set(2, 3, 3);
  return { camera, object, scene: new Scene().add(object, light, new AmbientLight('white', 0.1 * Math.PI)) };
}

/** Draws the stage in every frame, after `update(seconds)`. */
export function animate({ scene, camera }, update) {
  const renderer = addRenderer();
  renderer.setAnimationLoop((now) => {
    update(now / 1000);
    renderer.render(scene, camera);
  });
  return () => [renderer.domElement];
}
