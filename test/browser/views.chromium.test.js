import { sendMouse } from '@web/test-runner-commands';
import { FLAT, FRONT, length } from './support/maths.js';
import {
  cameraAtRest,
  click,
  drag,
  expect,
  expectNear,
  pointIn,
  record,
  show,
  sleep,
  typeKeys,
  until,
  warnings,
} from './support/page.js';
import { pixelsOf } from './support/pixels.js';

const partOf = (viewer, selector) => viewer.shadowRoot.querySelector(selector);
const buttonOf = (viewer, text) =>
  [...viewer.shadowRoot.querySelectorAll('button')].find((each) => each.textContent.trim() === text);
const dot = (at) => `<scene-sphere radius="0.1" position="${at}"></scene-sphere>`;

describe('a view', () => {
  const third = 2 / Math.sqrt(3);
  const eyes = {
    y: { front: [0, 0, 2], left: [-2, 0, 0], top: [0, 2, 0], iso: [third, third, third] },
    z: { back: [0, 2, 0], right: [2, 0, 0], bottom: [0, 0, -2], iso: [third, -third, third] },
  };
  for (const [up, views] of Object.entries(eyes)) {
    it(`is where a drawing has it, with ${up} up`, async () => {
      for (const [view, eye] of Object.entries(views)) {
        const viewer = await show(`<scene-viewer up="${up}" view="${view}" ${FLAT}></scene-viewer>`);
        expectNear(viewer.cameraPosition, eye, 1e-9);
      }
    });
  }

  it('with z up shows z up and x to the right, and orbits round z', async () => {
    const viewer = await show(`<scene-viewer up="z" view="front" ${FLAT}>${dot('1 0 0.5')}</scene-viewer>`);
    expectNear(pixelsOf(viewer).ink().centre, [150, 75], 0.1);
    await drag(pointIn(viewer), [-40, 0]);
    await cameraAtRest(viewer);
    const angle = (44 * Math.PI) / 180;
    expectNear(viewer.cameraPosition, [2 * Math.sin(angle), -2 * Math.cos(angle), 0], 0.01);
    expectNear((await show(viewer.toHTML())).cameraPosition, viewer.cameraPosition, 1e-3);
  });

  it('is reached by a glide that rendered() waits for, again after a drag, and left when it is removed', async () => {
    const viewer = await show(
      `<scene-viewer ${FRONT}><scene-view name="close" camera-position="1 1 1" camera-target="1 1 0"></scene-view></scene-viewer>`,
    );
    const moves = record(viewer, 'camera-change');
    for (let round = 0; round < 2; round++) {
      await Object.assign(viewer, { view: 'close' }).rendered();
      expectNear([...viewer.cameraPosition, ...viewer.cameraTarget], [1, 1, 1, 1, 1, 0], 1e-9);
      await drag(pointIn(viewer), [30, 0]);
    }
    expect(moves.some(({ target }) => target[0] > 0 && target[0] < 1)).to.equal(true);
    await Object.assign(viewer, { view: null }).rendered();
    expect(viewer.cameraPosition).to.eql([0, 0, 4]);
    await Object.assign(viewer, { view: 'clsoe' }).rendered();
    expect(warnings.join()).to.include('Did you mean close?');
  });

  it('has a button, beside one that resets', async () => {
    const viewer = await show(`<sphere-viewer view-buttons ${FRONT} style="width: 500px"></sphere-viewer>`);
    await click(buttonOf(viewer, 'Right'));
    await viewer.rendered();
    expect([viewer.cameraPosition, buttonOf(viewer, 'Right').ariaPressed]).to.eql([[4, 0, 0], 'true']);
    await click(buttonOf(viewer, 'Reset view'));
    await viewer.rendered();
    expect([viewer.cameraPosition, viewer.view]).to.eql([[0, 0, 4], null]);
  });
});

describe('the zoom', () => {
  it('stays between min-distance and max-distance', async () => {
    const viewer = await show(`<sphere-viewer ${FRONT} min-distance="3" max-distance="5"></sphere-viewer>`);
    viewer.focus();
    for (const [type, limit] of [
      ['====', 3],
      ['------', 5],
    ]) {
      await typeKeys(type);
      await cameraAtRest(viewer);
      expect(length(viewer.cameraPosition)).to.be.closeTo(limit, 1e-6);
    }
  });
});

describe('the pick event', () => {
  it('follows a click, and no drag', async () => {
    const viewer = await show(`<scene-viewer ${FLAT}>${dot('1 0 0')}</scene-viewer>`);
    const picks = record(viewer, 'pick');
    await click(viewer, 150, 100);
    await until(() => picks.length);
    await click(viewer, 20, 20);
    await until(() => picks.length > 1);
    await drag(pointIn(viewer), [30, 0]);
    await sleep(200);
    expect([picks.length, picks[0].element.localName, picks[1]]).to.eql([2, 'scene-sphere', null]);
  });
});

describe('the clock', () => {
  it('stops at its duration, plays again from the start, and can be scrubbed', async () => {
    const viewer = await show(
      `<scene-viewer timeline duration="0.5" ${FLAT} style="width: 400px"><scene-group spin="0 0 180">${dot('1 0 0')}</scene-group></scene-viewer>`,
    );
    const play = partOf(viewer, '[part="timeline"] button');
    await until(() => play.ariaLabel === 'Play');
    expect(viewer.time).to.equal(0.5);
    // The last picture comes unasked, and on a busy machine a coarser one comes before it.
    await until(
      () =>
        Math.hypot(
          ...pixelsOf(viewer)
            .ink()
            .centre.map((at, axis) => at - [200, 50][axis]),
        ) < 0.1,
    );
    viewer.duration = 100;
    viewer.time = 100;
    await viewer.rendered();
    await click(play);
    expect(viewer.time).to.be.below(50);
    await sendMouse({ type: 'move', position: pointIn(partOf(viewer, '[aria-label="Time"]')) });
    await sendMouse({ type: 'down' });
    await until(() => viewer.time > 40);
    const held = viewer.time;
    await sleep(100);
    expect(viewer.time).to.equal(held);
    await sendMouse({ type: 'up' });
    await until(() => viewer.time > held);
  });

  it('loops', async () => {
    const viewer = await show('<sphere-viewer duration="2" loop time="5" paused></sphere-viewer>');
    expect(viewer.time).to.equal(1);
    Object.assign(viewer, { time: 1.9, paused: false });
    await until(() => viewer.time < 1.9);
  });

  it('is shared by viewers with the same time-link', async () => {
    const markup = (more) => `<sphere-viewer time-link="pair" spin="0 9 0" ${more}></sphere-viewer>`;
    const [a, b] = [await show(markup('paused')), await show(markup('time="3"'))];
    expect([a.time, b.time]).to.eql([3, 3]);
    a.paused = false;
    await until(() => b.time > 3.1);
    b.paused = true;
    expect([a.paused, a.time]).to.eql([true, b.time]);
    b.timeLink = null;
    a.time = 50;
    expect(b.time).to.be.within(3.1, 40);
  });
});
