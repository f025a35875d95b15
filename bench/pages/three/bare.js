// The least of three.js that matches a bare tag: a lit sphere that can be turned.
import { Mesh, SphereGeometry } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { BALL, MODEL_VIEW } from '../setting.js';
import { addRenderer, makeStage, redLambert } from './stage.js';

export function bare() {
  const renderer = addRenderer({ preserveDrawingBuffer: true });
  const { scene, camera } = makeStage(MODEL_VIEW, new Mesh(new SphereGeometry(BALL.radius), redLambert()));
  new OrbitControls(camera, renderer.domElement).addEventListener('change', () => renderer.render(scene, camera));
  renderer.render(scene, camera);
  return () => [renderer.domElement];
}
