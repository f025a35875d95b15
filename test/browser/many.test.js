import { counted, spy } from './support/gl-spy.js';
import { add, countedFile, eventFrom, expect, show, sleep, until } from './support/page.js';
import { expectSamePicture, pixelsOf, quarters } from './support/pixels.js';

const idle = () => until(async () => !Object.values(await counted(() => sleep(300))).some(Boolean));

describe('many viewers', () => {
  it('draw, all 200, on one context, and then rest', async () => {
    const tags = Array.from(
      { length: 200 },
      (_, i) =>
        `<sphere-viewer shading="unlit" color="rgb(${i}, 0, 0)" style="width: 32px; height: 32px; float: left"></sphere-viewer>`,
    );
    const viewers = [...add(`<div>${tags.join('')}</div>`).children];
    await Promise.all(viewers.map((viewer) => eventFrom(viewer, 'load')));
    expect(viewers.map((viewer) => pixelsOf(viewer).at()[0])).to.eql([...viewers.keys()]);
    expect(spy.contexts).to.have.length(1);
    await idle();
  });

  it('of different sizes each get their own picture, whichever drew last', async () => {
    const viewers = [120, 200, 60].map((side) =>
      add(`<sphere-viewer shading="unlit" style="width: ${side}px; height: ${side}px; float: left"></sphere-viewer>`),
    );
    // Enough pictures of one size for the shared canvas to shrink to it.
    for (const [red, index] of [0, 1, 2, 0, ...Array(18).fill(2), 1, 0].entries()) {
      await Object.assign(viewers[index], { color: `rgb(${red}, 0, 0)` }).rendered();
      const pixels = pixelsOf(viewers[index]);
      expect([pixels.width, pixels.at(), pixels.at(0, 0)[3]]).to.eql([viewers[index].clientWidth, [red, 0, 0, 255], 0]);
    }
    const shares = viewers.map(pixelsOf).map(({ width, ink }) => ink().area / width ** 2);
    for (const share of shares) expect(share).to.be.closeTo(shares[1], 0.02);
  });

  it('rest in an article of 24 figures of every kind, after each has been seen and a slider has moved', async () => {
    const figures = [
      '<scene-viewer panel><scene-arrow to="=(k, 1, 0)" label="v"></scene-arrow><scene-point drag></scene-point></scene-viewer>',
      '<scene-viewer up="z"><scene-axes box><scene-surface of="sin(k x) y" segments="16" color-by="z" legend></scene-surface></scene-axes></scene-viewer>',
      '<mesh-viewer src="/file/demo/models/lamp.glb" ground-shadow></mesh-viewer>',
      '<mesh-viewer src="/file/demo/models/lamp.glb" animation timeline paused></mesh-viewer>',
      '<mesh-viewer src="/file/test/fixtures/mesh-cases/obj/plain.obj" section="1 0 0 0" grid ruler edges edge-angle="30"></mesh-viewer>',
      '<scene-viewer><scene-light kind="sun" shadows></scene-light><scene-sphere radius="=k"></scene-sphere><scene-label>r = <scene-value of="k"></scene-value></scene-label></scene-viewer>',
    ];
    const article = add(
      `<article><scene-var name="k" value="1" min="0" max="2"></scene-var>${figures.join('').repeat(4)}</article>`,
    );
    const [variable, ...viewers] = article.children;
    for (const viewer of viewers) {
      viewer.scrollIntoView();
      await viewer.rendered();
    }
    expect(viewers.filter((viewer) => viewer.stats.drawCalls)).to.have.length(24);
    await idle();
    const moved = await counted(() => ((variable.value = 1.5), viewers.at(-1).rendered()));
    expect(moved.draws).to.be.above(0);
    scrollTo(0, 0);
    await idle();
    expect(await counted(() => sleep(1000))).to.eql({ draws: 0, indices: 0, uploads: 0, links: 0, frames: 0 });
  });

  it('rest while what moves is off screen or in a hidden tab', async () => {
    const viewer = await show('<sphere-viewer auto-rotate></sphere-viewer>');
    const moving = () => until(async () => (await counted(() => sleep(100))).draws > 0);
    await moving();
    viewer.style.marginTop = '5000px';
    await idle();
    viewer.style.marginTop = '';
    await moving();
    Object.defineProperty(document, 'hidden', { configurable: true, value: true });
    document.dispatchEvent(new Event('visibilitychange'));
    await idle();
    delete document.hidden;
    document.dispatchEvent(new Event('visibilitychange'));
    await moving();
  });

  it('drop their resolution while frames are slow, and end on a sharp one', async () => {
    const viewer = await show('<sphere-viewer auto-rotate></sphere-viewer>');
    const canvas = viewer.shadowRoot.querySelector('canvas');
    const hog = () => {
      for (const start = performance.now(); performance.now() < start + 70;);
    };
    viewer.addEventListener('camera-change', hog);
    await until(() => canvas.width < 200);
    const { draws } = await counted(async () => {
      viewer.paused = true;
      await until(() => canvas.width === 200);
    });
    expect(draws).to.be.at.most(3);
    await idle();
  });

  it('upload nothing when moved in the page', async () => {
    const viewer = await show(
      `<mesh-viewer src="/file/demo/models/knot.obj" texture="${quarters(8, 8)}"></mesh-viewer>`,
    );
    const counts = await counted(async () => {
      viewer.remove();
      await sleep(50);
      add('<div></div>').append(viewer);
      await viewer.rendered();
    });
    expect([counts.uploads, counts.links, viewer.stats.triangles]).to.eql([0, 0, 8000]);
  });
});

describe('a lost context', () => {
  const lose = () => {
    const extension = spy.contexts.at(-1).getExtension('WEBGL_lose_context');
    extension.loseContext();
    return extension;
  };

  it('costs no pixel and no parameter, restored or not, time after time', async () => {
    const viewers = [
      await show(
        `<sphere-viewer edges texture="${quarters(20, 20)}" fragment-shader="vec4 shade(Surface s) { return vec4(s.albedo.bgr, 1.0); }"></sphere-viewer>`,
      ),
      await show('<mesh-viewer src="/file/demo/models/bracket.stl" section="1 0 0 0"></mesh-viewer>'),
      await show('<particle-viewer count="500" time="3" paused></particle-viewer>'),
    ];
    const before = viewers.map(pixelsOf);
    for (let round = 0; round < 4; round++) {
      for (const canvas of viewers.map((viewer) => viewer.shadowRoot.querySelector('canvas'))) {
        canvas.getContext('2d')?.clearRect(0, 0, 200, 200);
        canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(null);
      }
      const { canvas } = spy.contexts.at(-1);
      canvas.addEventListener('webglcontextlost', (event) => event.preventDefault());
      const extension = lose();
      await eventFrom(canvas, 'webglcontextlost');
      if (round % 2) setTimeout(() => extension.restoreContext());
      // On a busy machine a coarser picture comes first.
      await until(() => viewers.map(pixelsOf).every(({ width, ink }) => width === 200 && ink().area > 0));
      viewers.forEach((viewer, index) => expectSamePicture(pixelsOf(viewer), before[index]));
    }
  });

  it('does not spoil a load, nor a picture asked for at once', async () => {
    const sphere = await show('<sphere-viewer shading="unlit"></sphere-viewer>');
    const file = countedFile('demo/models/knot.obj', 'hold');
    const viewer = add(`<mesh-viewer src="${file.url}"></mesh-viewer>`);
    await eventFrom(viewer, 'progress');
    lose();
    await Object.assign(sphere, { color: 'red' }).rendered();
    await Promise.all([viewer.rendered(), file.release()]);
    expect([pixelsOf(sphere).at(), pixelsOf(viewer).ink().area > 3000]).to.eql([[255, 0, 0, 255], true]);
  });
});
