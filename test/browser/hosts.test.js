import { FLAT } from './support/maths.js';
import {
  add,
  cameraAtRest,
  dragWithShift,
  sleep,
  expect,
  expectNear,
  openPage,
  pointIn,
  rejectionOf,
  show,
  until,
} from './support/page.js';
import { pixelsOf } from './support/pixels.js';

const RED = '<sphere-viewer shading="unlit" color="red" style="width: 200px; height: 200px"></sphere-viewer>';
const SCRIPT = '<script type="module" src="/raw/dist/meshlight.js"></script>';
const showsRed = (viewer) =>
  until(
    () => viewer.shadowRoot?.querySelector('canvas')?.width === 200 && pixelsOf(viewer).at().join() === '255,0,0,255',
  );

describe('a viewer draws by itself', () => {
  const hosts = {
    'display: none': ['<div style="display: none">', (host) => (host.style.display = '')],
    'a closed <details>': ['<details><summary>More</summary>', (host) => (host.open = true)],
    'a <dialog>': ['<dialog>', (host) => host.showModal()],
  };
  for (const [name, [opening, reveal]] of Object.entries(hosts)) {
    it(`once shown from ${name}`, async () => {
      const host = add(opening + RED);
      const viewer = host.querySelector('sphere-viewer');
      await viewer.rendered();
      reveal(host);
      await showsRed(viewer);
    });
  }

  it('once it grows from zero size', async () => {
    const viewer = add(RED.replace('width: 200px', 'width: 0'));
    await viewer.updateComplete;
    viewer.style.width = '200px';
    await showsRed(viewer);
  });

  it('in another shadow root', async () => {
    const root = add('<div></div>').attachShadow({ mode: 'closed' });
    root.innerHTML = RED;
    await showsRed(root.firstElementChild);
  });

  it('when moved into a frame, styles and panel included', async () => {
    const viewer = await show(RED.replace('color="red"', 'panel'));
    (await openPage('<body>')).document.body.append(viewer);
    viewer.color = 'red';
    await showsRed(viewer);
    await viewer.rendered();
    expect([viewer.offsetHeight, getComputedStyle(viewer.shadowRoot.querySelector('#panel')).position]).to.eql([
      200,
      'absolute',
    ]);
  });

  it('under a CSS transform, where the pointer still lands right', async () => {
    const viewer = await show(
      `<sphere-viewer ${FLAT} radius="0.3" style="transform: scale(2); transform-origin: 0 0"></sphere-viewer>`,
    );
    await dragWithShift(pointIn(viewer), [80, 0]);
    await cameraAtRest(viewer);
    expectNear(pixelsOf(viewer).ink().centre, [140, 100], 1);
  });

  it('in right-to-left text, with labels and panel in place', async () => {
    const viewer = await show(
      `<scene-viewer dir="rtl" panel ${FLAT}><scene-label position="1 -1 0">A</scene-label></scene-viewer>`,
    );
    expectNear(pointIn(viewer.firstElementChild), pointIn(viewer, 150, 150), 1);
    expect(viewer.shadowRoot.querySelector('#panel').getBoundingClientRect().right).to.equal(
      viewer.getBoundingClientRect().right - 8,
    );
  });
});

describe('the script', () => {
  it('takes over tags and properties that were there before it, and may load twice', async () => {
    const page = await openPage(
      `<scene-viewer style="width: 200px; height: 200px"><scene-mesh color="blue"></scene-mesh></scene-viewer>`,
    );
    const errors = [];
    page.addEventListener('error', (event) => errors.push(event.message));
    const viewer = page.document.querySelector('scene-viewer');
    const { uvSphere } = await import('/raw/dist/meshlight.js');
    Object.assign(viewer.firstElementChild, { mesh: uvSphere(), color: 'red', shading: 'unlit' });
    await page.eval(`import('/raw/dist/meshlight.js')`);
    await page.eval(`import('/raw/dist/meshlight.standalone.js')`);
    await showsRed(viewer);
    expect(errors).to.eql([]);
  });

  it('adds nothing to the page’s globals or styles, and asks no third party', async () => {
    const page = await openPage(
      '<sphere-viewer panel probe></sphere-viewer><mesh-viewer src="/file/test/fixtures/gltf/draco.glb"></mesh-viewer>',
    );
    const state = () => [
      Reflect.ownKeys(page).map(String).sort(),
      Reflect.ownKeys(page.Symbol),
      page.document.styleSheets.length,
      page.document.adoptedStyleSheets.length,
      page.document.querySelectorAll('*').length,
    ];
    const before = state();
    await page.eval(`import('/raw/dist/meshlight.js')`);
    const viewers = [...page.document.body.children];
    for (const viewer of viewers) await viewer.rendered();
    expect(viewers.map(({ stats }) => stats.triangles > 0)).to.eql([true, true]);
    expect(state()).to.eql(before);
    const urls = page.performance.getEntriesByType('resource').map(({ name }) => name);
    expect(urls.length).to.be.above(5);
    expect(urls.filter((url) => !url.startsWith(location.origin) || url.includes('interpreter'))).to.eql([]);
  });

  it('says so where there is no WebGL, and shows the poster', async () => {
    const page = await openPage('<sphere-viewer poster="/file/demo/models/flag.png"></sphere-viewer>');
    for (const { prototype } of [page.HTMLCanvasElement, page.OffscreenCanvas]) {
      const { getContext } = prototype;
      prototype.getContext = function (type, ...rest) {
        return type === 'webgl2' ? null : getContext.call(this, type, ...rest);
      };
    }
    const viewer = page.document.querySelector('sphere-viewer');
    const errors = [];
    viewer.addEventListener('error', ({ detail }) => errors.push(detail.message));
    await page.eval(`import('/raw/dist/meshlight.js')`);
    const { message } = await rejectionOf(viewer.rendered());
    expect([errors, viewer.shadowRoot.querySelector('[part="error"]').textContent]).to.eql([[message], message]);
    expect([message.includes('WebGL'), viewer.shadowRoot.querySelector('img').offsetWidth > 0]).to.eql([true, true]);
  });

  /** Loads a model with its side files, and returns how many messages came from workers. */
  async function workerMessages(page) {
    let messages = 0;
    page.Worker = class extends page.Worker {
      constructor(...args) {
        super(...args);
        this.addEventListener('message', () => messages++);
      }
    };
    page.document.body.innerHTML =
      '<mesh-viewer shading="unlit" src="/file/test/fixtures/mesh-cases/mtl/backslash-path/model.obj"></mesh-viewer>';
    const viewer = page.document.body.firstElementChild;
    await viewer.rendered();
    expectNear(pixelsOf(viewer).at(), [30, 170, 80], 2);
    return messages;
  }

  it('reads in a worker when it comes from another origin', async () => {
    const page = await openPage(SCRIPT.replace('/raw', `${location.origin.replace('127.0.0.1', 'localhost')}/raw`));
    expect(await workerMessages(page)).to.be.above(1);
  });

  it('reads on the page where no worker may start', async () => {
    expect(await workerMessages(await openPage(SCRIPT, "worker-src 'none'"))).to.equal(0);
  });

  describe("under default-src 'self'", () => {
    const POLICY = "default-src 'self'";

    it('reads in a worker', async () => {
      expect(await workerMessages(await openPage(SCRIPT, POLICY))).to.be.above(1);
    });

    it('draws shaders, lines, particles, labels and a styled panel, with at most one violation', async () => {
      const page = await openPage(SCRIPT, POLICY);
      const violations = [];
      page.document.addEventListener('securitypolicyviolation', (event) => violations.push(event.blockedURI));
      page.document.body.innerHTML = `<scene-viewer panel paused time="1" ${FLAT}><scene-particles count="9" position="0 1 0"></scene-particles><scene-label>A</scene-label>
        <scene-plane rotation="90 0 0" edges fragment-shader="uniform float g; // = 1\nvec4 shade(Surface s) { return vec4(0.0, g, 0.0, 1.0); }"></scene-plane></scene-viewer>`;
      const viewer = page.document.body.firstElementChild;
      await viewer.rendered();
      const green = pixelsOf(viewer).ink((pixel) => pixel.join() === '0,255,0,255');
      expect(green.area).to.be.above(20000);
      expect(viewer.stats.passes).to.have.members(['surfaces', 'lines', 'particles']);
      expect((await viewer.pick(green.centre[0] + 20, green.centre[1] + 5)).element.localName).to.equal('scene-plane');
      expect(page.getComputedStyle(viewer.shadowRoot.querySelector('.tp-rotv')).borderRadius).to.equal('8px');
      await sleep(100);
      // WebKit does not report the attempt.
      expect(violations.join()).to.be.oneOf(['eval', '']);
    });

    it('draws a plot of a formula with its axes and legend, and a glTF in motion', async () => {
      const page = await openPage(SCRIPT, POLICY);
      const violations = new Set();
      page.document.addEventListener('securitypolicyviolation', (event) => violations.add(event.blockedURI));
      page.document.body.innerHTML = `<scene-var name="k" value="2"></scene-var>
        <scene-viewer up="z" camera-position="0 -0.1 5"><scene-axes box><scene-surface of="k" color-by="z" color-range="0 4" colormap="black, red" shading="unlit" legend></scene-surface></scene-axes></scene-viewer>
        <mesh-viewer src="/file/demo/models/lamp.glb" animation paused time="1" ground-shadow></mesh-viewer>`;
      const [, plot, lamp] = page.document.body.children;
      await Promise.all([plot.rendered(), lamp.rendered()]);
      const halfRed = pixelsOf(plot).ink(([red, green]) => Math.abs(red - 127.5) < 2 && green === 0);
      expect(halfRed.area).to.be.above(1000);
      expect(page.getComputedStyle(plot.shadowRoot.querySelector('[part="tick"]')).position).to.equal('absolute');
      expect(lamp.stats.triangles).to.be.at.least(lamp.measure().triangles);
      await sleep(100);
      expect([...violations].join()).to.be.oneOf(['eval', '']);
    });

    it('draws TeX, a repeat, and a table with its key', async () => {
      const page = await openPage(SCRIPT, POLICY);
      const violations = new Set();
      page.document.addEventListener('securitypolicyviolation', (event) => violations.add(event.blockedURI));
      page.document.body.innerHTML = String.raw`<scene-viewer><scene-scatter color-by="g"><script type="text/csv">${'x,y,z,g\n0,0,0,a'}</script></scene-scatter>
        <scene-repeat range="i: 1..2"><scene-point position="=(i, 0, 0)" label="\(\color{red} \vec x_{=i}\)"></scene-point></scene-repeat></scene-viewer>`;
      const viewer = page.document.body.firstElementChild;
      await viewer.rendered();
      const styleOf = (selector) => page.getComputedStyle(viewer.shadowRoot.querySelector(selector));
      expect([styleOf('math mi').color, styleOf('[part=legend-swatch]').backgroundColor]).to.eql([
        'rgb(255, 0, 0)',
        'rgb(63, 144, 218)',
      ]);
      expect(viewer.stats.points).to.equal(3);
      await sleep(100);
      expect([...violations].join()).to.be.oneOf(['eval', '']);
    });

    it('cuts the holes of a 3MF file if WebAssembly may run, and else shows it whole and says so', async () => {
      const markup = `${SCRIPT}<mesh-viewer src="/file/test/fixtures/failing-cases/3mf/negative-volume.3mf"></mesh-viewer>`;
      for (const [allowed, volume] of [
        ["'wasm-unsafe-eval'", 6],
        ['', 8],
      ]) {
        const page = await openPage(markup, `${POLICY}; script-src 'self' ${allowed}; worker-src 'none'`);
        const viewer = page.document.querySelector('mesh-viewer');
        await viewer.rendered();
        expect(viewer.measure().volume).to.be.closeTo(volume, 1e-6);
        expect(viewer.problems.some(({ message }) => message.includes('lacks the holes'))).to.equal(!allowed);
      }
    });

    it('names what Draco needs', async () => {
      const page = await openPage(
        `${SCRIPT}<mesh-viewer src="/file/test/fixtures/gltf/draco.glb"></mesh-viewer>`,
        `${POLICY}; worker-src 'none'`,
      );
      expect((await rejectionOf(page.document.querySelector('mesh-viewer').rendered())).message).to.include(
        'wasm-unsafe-eval',
      );
    });
  });
});
