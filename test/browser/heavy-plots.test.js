import { FLAT, flatPixel, length, minus } from './support/maths.js';
import { add, expect, expectNear, show, until, warnings } from './support/page.js';
import { expectSamePicture, pixelsOf } from './support/pixels.js';

const CELLS = 100;
const LIGHT = '0.5 cos(k x) cos(y)';
/** The same heights, by a sum that takes every sample through so many terms. */
const heavy = (terms = 100) => `sum(cos(k x + 2pi n) cos(y), n: 1..${terms}) / ${2 * terms}`;

const figure = (of, camera = '') => `<scene-viewer up="z" ${camera}><scene-var name="k" value="1"></scene-var>
  <scene-surface of="${of}" range="x: -2..2; y: -2..2" segments="${CELLS}" color-by="z" shading="unlit"></scene-surface></scene-viewer>`;
const isBusy = (viewer) => !!viewer.shadowRoot.querySelector('[part="progress"]');

describe('a heavy plot', () => {
  // Only a reading moves this clock on, so that these plots are as heavy on a fast machine as on a slow one.
  beforeEach(() => {
    let now = performance.now();
    performance.now = () => (now += 0.04);
  });
  afterEach(() => delete performance.now);

  it('shows a draft and a progress bar, and ends as the picture of a light one', async () => {
    const viewer = await show(figure(heavy()));
    viewer.firstElementChild.value = 4;
    viewer.stage.flush();
    // The camera frames the draft, as it does where that is the first picture.
    viewer.stage.reframe();
    viewer.scheduler.drawNow(true, false);
    expect(viewer.stats.triangles).to.be.within(100, CELLS ** 2 / 2);
    await viewer.updateComplete;
    expect(isBusy(viewer)).to.equal(true);
    await viewer.rendered();
    expect([viewer.stats.triangles, isBusy(viewer), warnings]).to.eql([2 * CELLS ** 2, false, []]);
    const light = await show(figure(LIGHT).replace('value="1"', 'value="4"'));
    expectNear(viewer.cameraPosition, light.cameraPosition, 1e-6);
    expectSamePicture(pixelsOf(viewer), pixelsOf(light));
  });

  it('is measured whole, also while it is being made', async () => {
    const viewer = await show(figure(heavy()));
    const [variable, surface] = viewer.children;
    variable.value = 0.5;
    await until(() => isBusy(viewer));
    const { triangles, min, max } = surface.measure();
    expect(triangles).to.equal(2 * CELLS ** 2);
    expectNear([min[2], max[2]], [0.5 * Math.cos(2), 0.5], 1e-9);
  });

  it('drops the work for a value that has been left', async () => {
    const viewer = await show(figure(heavy(), FLAT));
    const [variable] = viewer.children;
    for (const k of [2, 3, 0]) {
      variable.value = k;
      await until(() => isBusy(viewer));
    }
    await viewer.rendered();
    // With k = 0, the height does not change along x.
    const pixels = pixelsOf(viewer);
    expectNear(viewer.querySelector('scene-surface').measure().min[2], 0.5 * Math.cos(2), 1e-9);
    expectNear(pixels.at(...flatPixel([1.5, 0.1])), pixels.at(...flatPixel([-1.5, 0.1])), 1);
  });

  it('is rendered though a script never stops changing it', async () => {
    const viewer = await show(figure(heavy()));
    const timer = setInterval(() => (viewer.firstElementChild.value += 0.001));
    await until(() => isBusy(viewer));
    await viewer.rendered().finally(() => clearInterval(timer));
    expect(viewer.stats.triangles).to.equal(2 * CELLS ** 2);
  });

  it('is whole at the time that is rendered, whether the clock is set or runs', async () => {
    const viewer = await show(figure(heavy().replace('k x', 'x + time'), 'paused'));
    // A new tag has the clock swept again, which happens as the next picture is drawn.
    viewer.append(document.createElement('scene-group'));
    for (const values of [{}, { time: 1 }, { paused: false }]) {
      await Object.assign(viewer, values).rendered();
      expect(viewer.stats.triangles).to.equal(2 * CELLS ** 2);
    }
  });

  it('is framed whole beside something that follows the clock, though the clock was swept over its draft', async () => {
    const withDot = (of) =>
      figure(of, 'paused').replace('</scene-viewer>', '<scene-point position="=(sin(time), 0, 0)"></scene-point>$&');
    const viewer = await show(withDot(heavy()));
    viewer.firstElementChild.value = 40;
    viewer.stage.flush();
    viewer.stage.reframe();
    viewer.scheduler.drawNow(true, false);
    await viewer.rendered();
    const light = await show(withDot(LIGHT).replace('value="1"', 'value="40"'));
    expectNear(viewer.cameraPosition, light.cameraPosition, 1e-6);
  });

  it('is surveyed roughly at each step of a tour, and then shown whole in a frame that holds them all', async () => {
    const steps = [1, 3, 2].map((k) => `<scene-step set="k: ${k}">Step</scene-step>`).join('');
    const tour = (of) => figure(`k * 2 * ${of}`).replace('</scene-viewer>', `${steps}$&`);
    const [viewer, light] = [await show(tour(heavy())), await show(tour(LIGHT))];
    expect(viewer.children[1].measure().triangles).to.equal(2 * CELLS ** 2);
    expectNear(viewer.cameraPosition, light.cameraPosition, 0.3);
    const { centre, radius } = viewer.stage.framing.toured;
    for (const peak of [
      [0, 0, 3],
      [Math.PI / 3, 0, -3],
    ])
      expect(length(minus(peak, centre))).to.be.below(radius);
  });

  it('is not made again after the survey of a tour that leaves it alone', async () => {
    const steps =
      '<scene-point id="p"></scene-point><scene-step>One</scene-step><scene-step set="#p.position: 0 0 3">Two</scene-step>';
    const viewer = await show(figure(heavy()).replace('</scene-viewer>', `${steps}$&`));
    const { content } = viewer.children[1];
    const { plot } = content;
    viewer.stage.reframe();
    await viewer.rendered();
    expect([content.plot === plot, plot.indices.length]).to.eql([true, 6 * CELLS ** 2]);
  });

  it('is refused past the limit on work, which its slices share', async () => {
    const viewer = await show(figure(heavy(5000)));
    await until(() => warnings.length);
    expect(warnings.join()).to.match(/more than the limit of 50,000,000 steps/);
    expect(viewer.stats.triangles).to.equal(0);
  });

  it('stops when it is taken off the page, and goes on when it is put back', async () => {
    const viewer = add(figure(heavy()));
    const { parentNode } = viewer;
    await until(() => viewer.shadowRoot && isBusy(viewer));
    viewer.remove();
    await until(() => !viewer.stage.loads.pending.size);
    parentNode.append(viewer);
    await viewer.rendered();
    expect(viewer.stats.triangles).to.equal(2 * CELLS ** 2);
  });
});
