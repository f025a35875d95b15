import { MathUtils, Mesh, SphereGeometry } from 'three';
import { addTag, BALL, DEGREES_A_SECOND, gridOf, MODEL_VIEW, SMALL_SIZE } from '../setting.js';
import { addRenderer, makeRenderer, makeStage, redLambert } from './stage.js';

function spin(renderer, count, { before, after }) {
  const [geometry, material] = [new SphereGeometry(BALL.radius, BALL.segments, BALL.segments), redLambert()];
  const stages = Array.from({ length: count }, () => makeStage(MODEL_VIEW, new Mesh(geometry, material)));
  renderer.setAnimationLoop((now) => {
    stages.forEach(({ scene, camera, object }, index) => {
      object.rotation.y = MathUtils.degToRad((DEGREES_A_SECOND * now) / 1000);
      before?.(index);
      renderer.render(scene, camera);
      after?.(index);
    });
  });
}

/** One canvas over the whole page, with a scissored viewport for each figure. */
export function scissored({ viewers }) {
  const { columns, width, height } = gridOf(viewers);
  const renderer = addRenderer({ width, height });
  renderer.setScissorTest(true);
  spin(renderer, viewers, {
    before(index) {
      const box = [index % columns, Math.floor(index / columns), 1, 1].map((cells) => cells * SMALL_SIZE);
      renderer.setViewport(...box);
      renderer.setScissor(...box);
    },
  });
  return () => [renderer.domElement];
}

/** One small canvas off the page, copied to a canvas for each figure, which can then lie anywhere in a layout. */
export function copied({ viewers }) {
  const size = { width: SMALL_SIZE, height: SMALL_SIZE };
  const renderer = makeRenderer(size);
  const targets = Array.from({ length: viewers }, () => addTag('canvas', size, SMALL_SIZE).getContext('2d'));
  spin(renderer, viewers, {
    after(index) {
      targets[index].clearRect(0, 0, SMALL_SIZE, SMALL_SIZE);
      targets[index].drawImage(renderer.domElement, 0, 0);
    },
  });
  return () => targets.map(({ canvas }) => canvas);
}
