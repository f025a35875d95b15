import { sendMouse } from '@web/test-runner-commands';
import { FLAT } from './support/maths.js';
import { expect, expectNear, pointIn, show, until } from './support/page.js';
import { expectSamePicture, pixelsOf } from './support/pixels.js';

describe('cloth', () => {
  it('falls by ½gt², in its measurements and its pixels', async () => {
    const viewer = await show(
      `<scene-viewer ${FLAT} paused time="0.5"><scene-cloth pins="none" width="1" depth="1" rotation="90 0 0" segments="8"></scene-cloth></scene-viewer>`,
    );
    const drop = 0.5 * 9.81 * 0.25;
    expectNear(viewer.firstElementChild.measure().min[2], drop - 0.5, 0.02);
    expectNear(pixelsOf(viewer).ink().centre, [100, 100 + 50 * drop], 1);
  });

  it('comes to rest on a sphere, and shows the same at the same time however it got there', async () => {
    const markup =
      '<scene-viewer paused><scene-sphere radius="0.5"></scene-sphere><scene-cloth pins="none" position="0 1 0" segments="16"></scene-cloth></scene-viewer>';
    const [viewer, other] = [await show(markup), await show(markup)];
    for (const time of [0.3, 1, 4, 3]) await Object.assign(viewer, { time }).rendered();
    await Object.assign(other, { time: 3 }).rendered();
    expect(viewer.lastElementChild.measure().max[1] + 1).to.be.within(0.5, 0.6);
    expectSamePicture(pixelsOf(viewer), pixelsOf(other));
  });

  it('can be grabbed', async () => {
    const viewer = await show(
      `<scene-viewer ${FLAT}><scene-cloth pins="none" gravity="0 0 0" width="1" depth="1" rotation="90 0 0" segments="8"></scene-cloth></scene-viewer>`,
    );
    await sendMouse({ type: 'move', position: pointIn(viewer) });
    await sendMouse({ type: 'down' });
    await sendMouse({ type: 'move', position: pointIn(viewer, 170, 100) });
    await until(() => viewer.firstElementChild.measure().max[0] > 1.3);
    await sendMouse({ type: 'up' });
    expect(viewer.cameraPosition).to.eql([0, 0, 2]);
  });
});
