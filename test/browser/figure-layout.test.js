import { FLAT } from './support/maths.js';
import { cameraAtRest, drag, expect, expectNear, pointIn, show } from './support/page.js';
import { pixelsOf } from './support/pixels.js';

const sized = (width, height) => `style="width: ${width}px; height: ${height}px"`;
const BOWL = '<scene-surface of="x² + y²" range="x: -2..2; y: -2..2" segments="8" color-by="z"></scene-surface>';
const plot = (viewer, surface = BOWL) =>
  show(`<scene-viewer up="z" ${viewer}><scene-axes box aspect="1">${surface}</scene-axes></scene-viewer>`);

const shownIn = (root, selector) =>
  [...root.querySelectorAll(selector)].filter((each) => getComputedStyle(each).visibility === 'visible');

function boxIn(viewer, element) {
  const [outer, { left, top, right, bottom }] = [viewer, element].map((each) => each.getBoundingClientRect());
  return { left: left - outer.left, top: top - outer.top, right: right - outer.left, bottom: bottom - outer.top };
}

/** Round the picture and the text of its axes. */
function figureBox(viewer) {
  const texts = shownIn(viewer.shadowRoot, '[part=tick], [part=axis-title]').map((text) => boxIn(viewer, text));
  const sides = (name) => [pixelsOf(viewer).ink(), ...texts].map((box) => box[name]);
  const [left, top, right, bottom] = ['left', 'top', 'right', 'bottom'].map((name, at) =>
    Math[at < 2 ? 'min' : 'max'](...sides(name)),
  );
  return { left, top, right, bottom };
}

const overlap = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;

function expectWhole(viewer) {
  const { left, top, right, bottom } = pixelsOf(viewer).ink();
  expect(Math.min(left, top, viewer.offsetWidth - right, viewer.offsetHeight - bottom)).to.be.above(1);
}

describe('the automatic camera', () => {
  it('fills the limiting side with a box and its text, centred, and cuts none of it off as it turns', async () => {
    for (const [width, height] of [
      [600, 400],
      [340, 480],
    ]) {
      const viewer = await plot(`${sized(width, height)} auto-rotate paused`);
      const { left, top, right, bottom } = figureBox(viewer);
      expect(Math.max((right - left) / width, (bottom - top) / height)).to.be.at.least(0.85);
      expectNear([(left + right) / 2 / width, (top + bottom) / 2 / height], [0.5, 0.5], 0.04);
      for (const time of [0.33, 1, 1.83]) {
        await Object.assign(viewer, { time }).rendered();
        expectWhole(viewer);
        expect(shownIn(viewer.shadowRoot, '[part=axis-title]').length).to.equal(3);
      }
      viewer.remove();
    }
  });

  it('keeps the box whole when a reader tips it, and in a named view', async () => {
    const viewer = await plot(sized(500, 300));
    for (const down of [40, 40, -150]) {
      await drag(pointIn(viewer, 250, 200), [0, down]);
      await cameraAtRest(viewer);
      expectWhole(viewer);
    }
    await Object.assign(viewer, { view: 'top' }).rendered();
    expectWhole(viewer);
  });

  it('looks at the middle of what stands beside bare axes', async () => {
    const viewer = await show('<scene-viewer><scene-axes></scene-axes><scene-sphere></scene-sphere></scene-viewer>');
    expectNear(viewer.cameraTarget, [0, 0, 0], 1e-9);
  });

  it('follows a variable only once it has taken the content out of the picture', async () => {
    const viewer = await show(`<scene-viewer><scene-var name="k" value="0"></scene-var>
      <scene-sphere position="=(k, 0, 0)"></scene-sphere></scene-viewer>`);
    for (const [value, x] of [
      [1, 0],
      [30, 30],
      [31, 30],
      [0, 0],
    ]) {
      viewer.firstElementChild.value = value;
      await viewer.rendered();
      expectNear(viewer.cameraTarget, [x, 0, 0], 1e-6);
      expect(pixelsOf(viewer).ink().area).to.be.above(1000);
    }
  });
});

describe('a legend', () => {
  const TITLE = 'Temperature of the plate in kelvin';

  it('covers no plot, at any width and with the panel open, and keeps several words on a line', async () => {
    for (const attributes of [sized(375, 400), sized(520, 300), `${sized(760, 320)} panel`]) {
      const viewer = await plot(attributes, BOWL.replace('color-by', `legend="${TITLE}" color-by`));
      const root = viewer.shadowRoot;
      for (const other of root.querySelectorAll('[part=legend], [part=panel]'))
        expect(overlap(figureBox(viewer), boxIn(viewer, other)), attributes).to.equal(false);
      expect(shownIn(root, '[part=axis-title]').length).to.equal(3);
      expect(root.querySelector('[part=legend-title]').offsetHeight).to.be.below(50);
      viewer.remove();
    }
  });

  it('covers no model either', async () => {
    const viewer = await show(
      `<mesh-viewer src="/file/demo/models/knot.obj" color-by="x" legend ${sized(300, 300)}></mesh-viewer>`,
    );
    expect(overlap(pixelsOf(viewer).ink(), boxIn(viewer, viewer.shadowRoot.querySelector('[part=legend]')))).to.equal(
      false,
    );
  });
});

describe('text in a scene', () => {
  it('fades the ticks of an arrow behind a solid', async () => {
    const viewer = await show(`<scene-viewer ${FLAT}><scene-axes range="x: -1.5..1.5; y: -1.5..1.5"></scene-axes>
      <scene-box position="1 0 0.5" size="0.6"></scene-box></scene-viewer>`);
    const faded = shownIn(viewer.shadowRoot, '[part=tick]').filter((tick) => getComputedStyle(tick).opacity < 0.5);
    expect(faded.map((tick) => tick.textContent))
      .to.have.lengthOf(1)
      .and.match(/^1/);
    expect(boxIn(viewer, faded[0]).left).to.be.above(130);
  });

  it('keeps labels clear of each other and of ticks, with leaders, and holds them still as the camera turns', async () => {
    const labels = [...'ABCDEF'].map(
      (name, at) => `<scene-label position="1 ${at / 200} 0">Point ${name}</scene-label>`,
    );
    const viewer =
      await show(`<scene-viewer camera-position="0 0 6" camera-target="0 0 0" auto-rotate paused ${sized(400, 300)}>
      <scene-axes range="x: -2..2; y: -2..2"></scene-axes>${labels.join('')}</scene-viewer>`);
    let before;
    for (let time = 0; time < 0.3; time += 0.02) {
      await Object.assign(viewer, { time }).rendered();
      const boxes = shownIn(viewer, 'scene-label').map((label) => boxIn(viewer, label));
      const ticks = shownIn(viewer.shadowRoot, '[part=tick]').map((tick) => boxIn(viewer, tick));
      expect(boxes.length).to.equal(6);
      boxes.forEach((box, at) =>
        expect([...boxes.slice(0, at), ...ticks].filter((other) => overlap(box, other))).to.eql([]),
      );
      before?.forEach((box, at) => expectNear([boxes[at].left, boxes[at].top], [box.left, box.top], 2));
      before = boxes;
    }
    expect(viewer.shadowRoot.querySelectorAll('[part=leader]').length).to.be.at.least(2);
  });
});
