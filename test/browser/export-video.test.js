import { FLAT, flatPixel } from './support/maths.js';
import { add, click, countedFile, expect, expectNear, rejectionOf, show, until } from './support/page.js';
import { button, panelOf, WIDE } from './support/panel.js';
import { pixelsOf } from './support/pixels.js';
import { framesOf } from './support/video.js';

// Loose, since the colours have been through a codec.
const isRed = ([red, green, blue]) => red > green + 100 && red > blue + 100;
const isGreen = ([red, green, blue]) => green > red + 100 && green > blue + 100;

const ball = (position, inside = '') =>
  `<scene-sphere position="${position}" radius="0.25" color="red" shading="unlit">${inside}</scene-sphere>`;
const ORBIT = '=(cos(pi time), sin(pi time), 0)';
const onOrbit = (time) => [Math.cos(Math.PI * time), Math.sin(Math.PI * time)];

describe('toVideo()', () => {
  it('says so where the browser has no encoder', async () => {
    const viewer = await show('<sphere-viewer></sphere-viewer>');
    const { VideoEncoder } = window;
    window.VideoEncoder = undefined;
    const error = await rejectionOf(viewer.toVideo()).finally(() => (window.VideoEncoder = VideoEncoder));
    expect(error.message).to.include('This browser has no video encoder');
  });

  it('refuses what is past its limits', async () => {
    const viewer = await show('<sphere-viewer></sphere-viewer>');
    for (const [options, words] of [
      [{ duration: 601 }, 'duration must be from'],
      [{ duration: -1 }, 'duration must be from'],
      [{ fps: 0 }, 'fps must be from 1 to 120'],
      [{ width: 5000 }, 'from 1 to 4096'],
      [{ width: 101, height: 100 }, 'even'],
    ])
      expect((await rejectionOf(viewer.toVideo(options))).message).to.include(words);
  });

  it('plays the tour of a viewer with steps, over a band with its captions', async () => {
    const viewer = await show(`<scene-viewer ${FLAT} step="2" style="width: 400px; height: 250px">
      ${ball('-1 0 0').replace('<scene-sphere', '$& id="ball"')}
      <scene-step></scene-step><scene-step set="#ball.position: 1 0 0"><b style="background: lime; color: lime">Two</b></scene-step>
    </scene-viewer>`);
    const frames = await framesOf(await viewer.toVideo({ fps: 2, background: 'white' }));
    const { height } = pixelsOf(viewer);
    // Each step stays for 1.5 seconds, and the glide between them takes one.
    const places = frames.map((frame) => (frame.ink(isRed).centre[0] - 200) / (height / 4));
    expectNear(places, [-1, -1, -1, -1, 0, 1, 1, 1], 0.05);
    const captions = frames.map((frame) => frame.ink(isGreen));
    expect(captions.map(({ area }) => area > 200)).to.eql([false, false, false, true, true, true, true, true]);
    expect([captions[7].top > height, viewer.step, viewer.firstElementChild.position]).to.eql([true, 2, [1, 0, 0]]);
  });

  it('has every frame, with an object and its label where the formula puts them', async () => {
    const label = '<scene-label offset="0 -30" style="background: lime; color: lime">x</scene-label>';
    const viewer = await show(`<scene-viewer ${FLAT} time="0.3" paused>${ball(ORBIT, label)}</scene-viewer>`);
    const [shares, markup] = [[], viewer.toHTML()];
    const options = { duration: 1, fps: 8, background: 'blue' };
    const blob = await viewer.toVideo({ ...options, onProgress: (share) => shares.push(share) });
    expect(blob.type).to.be.oneOf(['video/mp4', 'video/webm']);
    const frames = await framesOf(blob);
    expectNear(
      frames.map(({ time }) => time * 8),
      [0, 1, 2, 3, 4, 5, 6, 7],
      0.01,
    );
    for (const frame of frames) {
      const [x, y] = flatPixel(onOrbit(frame.time));
      expectNear(frame.ink(isRed).centre, [x, y], 1.5);
      expectNear(frame.ink(isGreen).centre, [x, y - 30], 2);
      expectNear(frame.at(5, 195), [0, 0, 255], 40);
    }
    expect(shares).to.eql([1, 2, 3, 4, 5, 6, 7, 8].map((count) => count / 8));
    expect([viewer.time, viewer.toHTML()]).to.eql([0.3, markup]);
    await viewer.rendered();
    expectNear(viewer.querySelector('scene-sphere').position, [...onOrbit(0.3), 0], 1e-9);
  });

  it('is one seamless turn with auto-rotate, on the colour of the page, and leaves the camera as it was', async () => {
    const viewer = await show(`<scene-viewer ${FLAT} auto-rotate rotate-speed="170" paused style="background: #0f0">
      ${ball('1 0 0')}</scene-viewer>`);
    const before = viewer.cameraPosition;
    const frames = await framesOf(await viewer.toVideo({ fps: 4 }));
    // A turn takes 2.12 s, which is no whole number of frames.
    expect(frames.length).to.equal(8);
    frames.forEach((frame, index) =>
      expectNear(frame.ink(isRed).centre, flatPixel([Math.cos((2 * Math.PI * index) / 8), 0]), 1.5),
    );
    expect(isGreen(frames[0].at(5, 5))).to.equal(true);
    await viewer.rendered();
    expectNear(viewer.cameraPosition, before, 1e-9);
  });

  it('can be cancelled, after which the clock runs on and another can be made', async () => {
    const viewer = await show(`<scene-viewer ${FLAT} time="500">${ball(ORBIT)}</scene-viewer>`);
    const controller = new AbortController();
    const shares = [];
    const onProgress = (share) => shares.push(share) === 3 && controller.abort();
    const error = await rejectionOf(viewer.toVideo({ duration: 60, signal: controller.signal, onProgress }));
    expect([error.name, shares.length]).to.eql(['AbortError', 3]);
    const { time } = viewer;
    expect(time).to.be.at.least(500);
    await until(() => viewer.time > time);
    const frames = await framesOf(await viewer.toVideo({ duration: 1, fps: 2, width: 320, height: 200 }));
    expect(frames.map(({ width }) => width)).to.eql([320, 320]);
    expectNear(frames[1].ink(isRed).centre, [160, 50], 1.5);
  });

  it('does not wait for another viewer whose recording has stalled', async () => {
    const markup = `<scene-viewer ${FLAT} duration="1">${ball(ORBIT)}<scene-mesh></scene-mesh></scene-viewer>`;
    const [stalled, other] = [await show(markup), await show(markup)];
    const { url, release } = countedFile('demo/models/crate.obj', 'hold');
    const mesh = stalled.querySelector('scene-mesh');
    const first = stalled.toVideo({ fps: 4, onProgress: () => (mesh.src = url) });
    await until(() => mesh.src);
    expect((await framesOf(await other.toVideo({ fps: 4 }))).length).to.equal(4);
    await release();
    expect((await framesOf(await first)).length).to.equal(4);
  });

  it('records two viewers on one clock, asked for at once, each from its start', async () => {
    const markup = `<scene-viewer ${FLAT} time-link="both" duration="1">${ball(ORBIT)}</scene-viewer>`;
    const viewers = [await show(markup), await show(markup)];
    for (const blob of await Promise.all(viewers.map((viewer) => viewer.toVideo({ fps: 4 })))) {
      const frames = await framesOf(blob);
      expect(frames.length).to.equal(4);
      for (const frame of frames) expectNear(frame.ink(isRed).centre, flatPixel(onOrbit(frame.time)), 1.5);
    }
  });
});

describe('the panel', () => {
  const saved = [];
  beforeEach(() => {
    saved.length = 0;
    HTMLAnchorElement.prototype.click = function () {
      saved.push({ name: this.download, file: fetch(this.href).then((response) => response.blob()) });
    };
  });
  afterEach(() => delete HTMLAnchorElement.prototype.click);

  it('saves GLB and STL, and says what they leave out or why they fail', async () => {
    const viewer = await show(
      `<scene-viewer id="crate" panel ${WIDE}><scene-box color="red"></scene-box></scene-viewer>`,
    );
    const note = panelOf(viewer).querySelector('[role=status]');
    await click(button(viewer, 'Save GLB'));
    await until(() => saved.length);
    await click(button(viewer, 'Save STL'));
    await until(() => note.textContent === 'The STL file leaves out: colours and textures.');
    expect(saved.map(({ name }) => name)).to.eql(['crate.glb', 'crate.stl']);
    expect((await saved[1].file).size).to.equal(84 + 12 * 50);
    viewer.replaceChildren();
    await click(await until(() => button(viewer, 'Save GLB')));
    await until(() => note.textContent.includes('nothing to write'));
  });

  it('saves a PNG on the colour of a dark page, and on nothing for a light one', async () => {
    const cornerOn = async (colors) => {
      const viewer = add(`<div style="${colors}"><sphere-viewer panel ${WIDE}></sphere-viewer></div>`).firstChild;
      await viewer.rendered();
      saved.length = 0;
      button(viewer, 'Save PNG').click();
      await until(() => saved.length);
      return pixelsOf(await createImageBitmap(await saved[0].file)).at(1, 1);
    };
    expect(await cornerOn('color: white; background: #102030')).to.eql([16, 32, 48, 255]);
    expect(await cornerOn('color: black; background: white')).to.eql([0, 0, 0, 0]);
  });

  it('shows how far a video is, cancels it, and saves the next', async () => {
    const viewer = await show(
      `<scene-viewer ${FLAT} panel="fov" duration="600" paused ${WIDE}>${ball(ORBIT)}</scene-viewer>`,
    );
    const [video, progress] = [button(viewer, 'Save video'), panelOf(viewer).querySelector('progress')];
    await click(video);
    await until(() => progress.value > 0);
    expect([video.textContent, progress.checkVisibility()]).to.eql(['Cancel', true]);
    await click(video);
    await until(() => video.textContent === 'Save video');
    expect([saved, progress.checkVisibility(), viewer.time]).to.eql([[], false, 0]);

    viewer.duration = 2 / 30;
    await click(video);
    await until(() => saved.length);
    expect(saved[0].name).to.match(/^scene-viewer\.(mp4|webm)$/);
    expect((await framesOf(await saved[0].file)).map(({ width }) => width)).to.eql([1280, 1280]);
  });
});
