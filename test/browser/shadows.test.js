import { sendMouse } from '@web/test-runner-commands';
import { spy } from './support/gl-spy.js';
import { fileUrl, gltfUrl, SQUARE, unlit } from './support/gltf.js';
import { clearance, dot, encode, FLAT, flatPixel, lambert, minus, unit } from './support/maths.js';
import { add, expect, expectNear, pointIn, record, show, until } from './support/page.js';
import { difference, expectSamePicture, imageUrl, pixelsOf } from './support/pixels.js';
import { aboutZ, armFile, clip, gltfText, rectangles } from './support/rigs.js';

const WHITE = [255, 255, 255];
const WALL = '<scene-plane width="4" depth="4" rotation="90 0 0" color="white"></scene-plane>';
/** What stands at z = 1 has its shadow one unit lower on the wall. */
const SUN = '<scene-light kind="sun" direction="0 -1 -1" shadows></scene-light>';
const [LIT, DARK] = [encode(0.1 + Math.SQRT1_2), encode(0.1)];

const scene = (tags, attributes = '') => show(`<scene-viewer ${FLAT} paused ${attributes}>${tags}</scene-viewer>`);
const change = (viewer, element, values) => (Object.assign(element, values), viewer.rendered());
const onWall = (x, y) => ({ position: [x, y, 0], normal: [0, 0, 1] });

function expectGreys(viewer, ...points) {
  const picture = pixelsOf(viewer);
  const greys = points.map((point) => picture.at(...flatPixel(point))[1]);
  expectNear(
    greys,
    points.map((point) => point[2]),
    1.5,
  );
}

/** Compares each pixel with `expected(x, y)`, where that gives a grey. */
function expectEverywhere(viewer, expected) {
  const picture = pixelsOf(viewer);
  const wrong = [];
  let count = 0;
  for (let row = 2.5; row < 198; row++) {
    for (let column = 2.5; column < 198; column++) {
      const grey = expected((column - 100) / 50, (100 - row) / 50);
      if (grey === undefined) continue;
      count++;
      if (Math.abs(picture.at(column, row)[1] - grey) > 2) wrong.push(`${column} ${row}`);
    }
  }
  expect(wrong.slice(0, 5), `${wrong.length} wrong pixels`).to.eql([]);
  expect(count).to.be.above(5000);
}

const LIGHTS = {
  omni: ['position="-1 1.5 3"', { at: [-1, 1.5, 3], intensity: 200 }],
  sun: ['direction="1 -1 -1.5"', { direction: [1, -1, -1.5], intensity: 1 }],
  spot: [
    'position="-1 1.5 3" direction="1 -1.5 -3" angle="25"',
    { at: [-1, 1.5, 3], direction: [1, -1.5, -3], angle: 25, intensity: 200 },
  ],
};

describe('lights', () => {
  for (const [kind, [attributes, light]] of Object.entries(LIGHTS)) {
    it(`${kind}: follows the formula, and casts the ray-traced shadow with a soft edge`, async () => {
      const ball = { centre: [-0.5, 0.5, 1], radius: 0.5 };
      const viewer = await scene(`<scene-light kind="${kind}" ${attributes} shadows></scene-light>${WALL}
        <scene-sphere position="${ball.centre.join(' ')}" radius="0.5" segments="64" rings="32"></scene-sphere>`);
      const picture = pixelsOf(viewer);
      let inBetween = 0;
      expectEverywhere(viewer, (x, y) => {
        if (Math.hypot(x + 0.5, y - 0.5) < 0.55) return undefined;
        const [lit] = lambert(onWall(x, y), WHITE, [light]);
        const clear = clearance([x, y, 0], light, ball);
        if (Math.abs(clear) > 0.08) return clear > 0 ? lit : DARK;
        const [, grey] = picture.at(...flatPixel([x, y]));
        if (grey > DARK + 5 && grey < lit - 5) inBetween++;
      });
      // The visible edge is over 100 pixels long.
      expect(inBetween).to.be.above(200);
    });
  }

  it('gives a sun an intensity of 1 until one is set, also in its markup, and aims it at the origin', async () => {
    const viewer = await scene(`<scene-light position="0 3 3"></scene-light>${WALL}`, 'ambient="0.1"');
    const light = viewer.firstElementChild;
    await change(viewer, light, { kind: 'sun' });
    expect(light.intensity).to.equal(1);
    expectGreys(viewer, [1, 1, LIT]);
    expect(viewer.toHTML()).to.not.include('intensity');
    await change(viewer, light, { intensity: 200 });
    expect(viewer.toHTML()).to.include('intensity="200"');
    await change(viewer, light, { intensity: null, direction: [0, 0, -1], rotation: [60, 0, 0] });
    expectGreys(viewer, [1, 1, encode(0.6)]);
    await change(viewer, light, { kind: 'omni' });
    expect(light.intensity).to.equal(200);
  });

  it('takes a glTF file’s lights in their units, along with its clip', async () => {
    const lights = [
      { type: 'point', intensity: 2, range: 3 },
      { type: 'directional', intensity: 1, color: [0, 0.5, 0] },
      { type: 'spot', intensity: 3, spot: { innerConeAngle: 0.32, outerConeAngle: 0.4 } },
      { type: 'laser' },
    ];
    const holding = (light, fields) => ({ extensions: { KHR_lights_punctual: { light } }, ...fields });
    const src = fileUrl(
      gltfText({
        nodes: [
          holding(0),
          holding(1, { rotation: [0.5, 0, 0, Math.sqrt(0.75)] }),
          holding(2, { translation: [-1, 0, 2], scale: [3, 3, 3], rotation: aboutZ(40) }),
          holding(3),
          { mesh: 0, translation: [9, 0, 0] },
        ],
        meshes: [{ primitives: [rectangles([[0, 0, 1, 1]])] }],
        materials: [{}],
        animations: [clip('Move', [0, 'translation', [0, 2], [0, 0, 2, 2, 0, 2]])],
        extensions: { KHR_lights_punctual: { lights } },
        extensionsUsed: ['KHR_lights_punctual'],
      }),
    );
    const viewer = add(
      `<scene-viewer ${FLAT} paused time="1" light-intensity="0">${WALL}<scene-mesh src="${src}" animation></scene-mesh></scene-viewer>`,
    );
    const warnings = record(viewer, 'warning');
    await viewer.rendered();
    // A matt surface returns 1 / π of its illuminance, and the formula's intensity is spread over 4π.
    const expected = [
      { at: [1, 0, 2], intensity: 8, range: 3 },
      { direction: [0, Math.sqrt(0.75), -0.5], intensity: 0.5 / Math.PI },
      { at: [-1, 0, 2], direction: [0, 0, -1], angle: (0.4 * 180) / Math.PI, intensity: 12 },
    ];
    expectEverywhere(viewer, (x, y) => lambert(onWall(x, y), WHITE, expected)[1]);
    expect(warnings).to.have.length(1);
    expect(warnings[0].message).to.match(/lights\[3]\.type.*laser.*left out/);
  });
});

describe('shadows', () => {
  it('leave a lone sphere as it is, and a wall under grazing light', async () => {
    for (const [tags, direction] of [
      ['<scene-sphere radius="1.8"></scene-sphere>', '1 -1 -0.3'],
      [WALL, '1 0.3 -0.1'],
    ]) {
      const viewer = await scene(`<scene-light kind="sun" direction="${direction}"></scene-light>${tags}`);
      const before = pixelsOf(viewer);
      await change(viewer, viewer.firstElementChild, { shadows: true });
      expect(difference(pixelsOf(viewer), before, 3)).to.be.below(0.002);
    }
  });

  it('start at the contact, on a floor of any size', async () => {
    const viewer =
      await scene(`${SUN}<scene-plane width="400" depth="400" rotation="90 0 0" color="white"></scene-plane>
      <scene-box position="0 0.5 0.5"></scene-box>`);
    expectGreys(viewer, [0, -0.01, DARK], [0, -0.9, DARK], [0, -1.1, LIT], [0.6, -0.5, LIT]);
  });

  it('fall on every side of a bulb that stands among things', async () => {
    const light = { at: [0, 0, 0.6], intensity: 12 };
    const balls = [0, 1, 2, 3, 4].map((turn) => ({
      centre: [0.8 * Math.cos(turn * 1.2), 0.8 * Math.sin(turn * 1.2), 0.25],
      radius: 0.2,
    }));
    const tags = balls.map(({ centre }) => `<scene-sphere radius="0.2" position="${centre.join(' ')}"></scene-sphere>`);
    const viewer = await scene(
      `<scene-light position="0 0 0.6" intensity="12" shadows marker></scene-light>${WALL}${tags.join('')}`,
    );
    expectEverywhere(viewer, (x, y) => {
      const clear = Math.min(...balls.map((ball) => clearance([x, y, 0], light, ball)));
      const isHidden = [...balls, { centre: light.at }].some(
        ({ centre }) => Math.hypot(x - centre[0], y - centre[1]) < 0.25,
      );
      if (isHidden || Math.abs(clear) < 0.05) return undefined;
      return clear > 0 ? lambert(onWall(x, y), WHITE, [light])[0] : DARK;
    });
  });

  it('put the Moon’s on the Earth at true scale', async () => {
    const light = { at: [0, 16600, 16600], intensity: 5e9 };
    const moon = { centre: [0.3, 42.4, 42.6], radius: 0.273 };
    const viewer = await scene(
      `<scene-light position="0 16600 16600" intensity="5e9" shadows>
         <scene-sphere radius="109" shading="unlit" no-shadow></scene-sphere></scene-light>
       <scene-sphere segments="128" rings="64" color="white"></scene-sphere>
       <scene-sphere radius="0.273" position="${moon.centre.join(' ')}"></scene-sphere>`,
      'near="0.1" far="10"',
    );
    let dark = 0;
    expectEverywhere(viewer, (x, y) => {
      if (Math.hypot(x, y) > 0.95) return undefined;
      const position = [x, y, Math.sqrt(1 - x * x - y * y)];
      const clear = clearance(position, light, moon);
      if (Math.abs(clear) < 0.05) return undefined;
      return clear > 0 ? lambert({ position, normal: position }, WHITE, [light])[0] : (dark++, DARK);
    });
    expect(dark).to.be.above(200);
  });

  const halfClear = () => imageUrl(8, 8, (context) => context.fillRect(0, 0, 4, 8));
  const masked = () =>
    gltfUrl({
      meshes: [{ ...SQUARE, material: 0 }],
      materials: [unlit([1, 1, 1, 1], { alphaMode: 'MASK' }, { index: 0 })],
      images: [{ uri: halfClear() }],
      textures: [{ source: 0 }],
    });
  const CARD = 'width="1" depth="1" position="0 1 1" rotation="90 0 0"';
  // Each is dark at (-0.25, 0) and lit at (0.25, 0).
  const HALVES = {
    displaced: () =>
      `<scene-plane ${CARD} vertex-shader="vec3 displace(vec3 p, vec3 n, vec2 uv) { return p - vec3(0.5, 0, 0); }"></scene-plane>`,
    cut: () =>
      `<scene-mesh src="${gltfUrl({ meshes: [SQUARE] })}" position="0 1 1" scale="0.5" section="1 0 0 0"></scene-mesh>`,
    'masked, and seen from behind': () =>
      `<scene-mesh src="${masked()}" position="0 1 1" rotation="180 0 0" scale="0.5"></scene-mesh>`,
    'clear in places': () => `<scene-plane ${CARD} texture="${halfClear()}"></scene-plane>`,
  };
  for (const [name, tag] of Object.entries(HALVES)) {
    it(`follow a surface that is ${name}`, async () => {
      expectGreys(await scene(SUN + WALL + tag()), [-0.25, 0, DARK], [0.25, 0, LIT]);
    });
  }

  it('follow a skin, and a cloth that has fallen far', async () => {
    const arm = await scene(
      `${SUN}${WALL}<scene-mesh src="${fileUrl(armFile())}" position="0 0.2 1.5" animation></scene-mesh>`,
    );
    expectGreys(arm, [1.2, -1.3, DARK], [0.5, -0.5, LIT]);
    await change(arm, arm, { time: 2 });
    expectGreys(arm, [1.2, -1.3, LIT], [0.5, -0.5, DARK]);

    const cloth = await scene(
      `${SUN}${WALL}<scene-cloth width="0.4" depth="0.4" segments="4" pins="none" gravity="0 -2 0" position="0 1.5 1" rotation="90 0 0" color="red"></scene-cloth>`,
      'time="1.2"',
    );
    const [, row] = pixelsOf(cloth).ink(([red, green]) => red > green + 30).centre;
    const height = (100 - row) / 50;
    expect(height).to.be.below(0.8);
    expectGreys(cloth, [0, height - 1, DARK], [0, height - 1.4, LIT]);
  });

  it('are in lambert(s), and are neither cast nor received with no-shadow', async () => {
    const viewer = await scene(`${SUN}${WALL}<scene-plane ${CARD}></scene-plane>`);
    const [, wall, card] = viewer.children;
    await change(viewer, wall, { fragmentShader: 'vec4 shade(Surface s) { return vec4(0.5 * lambert(s), 1.0); }' });
    expectGreys(viewer, [0, 0, encode(0.05)]);
    await change(viewer, wall, { fragmentShader: null, noShadow: true });
    expectGreys(viewer, [0, 0, LIT]);
    await change(viewer, wall, { noShadow: false });
    expectGreys(viewer, [0, 0, DARK]);
    for (const values of [{ noShadow: true }, { noShadow: false, opacity: 0 }]) {
      await change(viewer, card, values);
      expectGreys(viewer, [0, 0, LIT]);
    }
    await change(viewer, wall, { opacity: 0.999 });
    expectGreys(viewer, [0, 0, LIT]);
  });

  it('are as dark as a transparent surface is opaque, and only beyond it', async () => {
    const under = (fraction) => encode(0.1 + Math.SQRT1_2 * fraction);
    const pane = (z) =>
      `<scene-plane width="0.6" depth="0.6" rotation="90 0 0" position="0 ${z} ${z}" opacity="0.5"></scene-plane>`;
    // The second is behind the wall, where it takes no light from it.
    const viewer = await scene(SUN + WALL + pane(0.8) + pane(-0.8));
    const first = viewer.children[2];
    expectGreys(viewer, [0, 0, under(0.5)], [1, 0, LIT]);
    await change(viewer, first, { opacity: 0.9 });
    expectGreys(viewer, [0, 0, under(0.1)]);
    await change(viewer, viewer.lastElementChild, { position: [0, 1.6, 1.6] });
    expectGreys(viewer, [0, 0, under(0.05)]);
    await change(viewer, first, { noShadow: true });
    expectGreys(viewer, [0, 0, under(0.5)]);
  });

  it('take a light from a physical surface as switching it off does', async () => {
    const viewer = await scene(
      `${SUN}${WALL.replace('color', 'roughness="0.5" color')}<scene-plane ${CARD}></scene-plane>`,
    );
    const shadowed = pixelsOf(viewer);
    await change(viewer, viewer.firstElementChild, { intensity: 0 });
    expectNear(shadowed.at(100, 100), pixelsOf(viewer).at(100, 100), 1);
    expect(shadowed.at(20, 100)[0]).to.be.above(shadowed.at(100, 100)[0] + 60);
  });

  it('are drawn again for a move or a lost context, but not for the camera, a pick or a light’s colour', async () => {
    const viewer = await scene(`${SUN}${WALL}<scene-plane ${CARD}></scene-plane>`);
    const [light, , card] = viewer.children;
    const first = pixelsOf(viewer);
    const redraws = async (...edit) => (await change(viewer, ...edit), viewer.stats.passes.includes('shadows'));
    await viewer.pick(100, 100);
    expect(await redraws(viewer, { cameraPosition: [1, 1, 2] })).to.equal(false);
    expect(await redraws(light, { color: 'red' })).to.equal(false);
    await change(viewer, light, { color: 'white' });
    await change(viewer, viewer, { cameraPosition: [0, 0, 2] });
    expect(await redraws(card, { position: [1, 1, 1] })).to.equal(true);
    expectGreys(viewer, [0, 0, LIT], [1, 0, DARK]);
    await change(viewer, card, { position: [0, 1, 1] });
    spy.contexts.at(-1).getExtension('WEBGL_lose_context').loseContext();
    for (const time of [1, 0]) await change(viewer, viewer, { time });
    expectSamePicture(pixelsOf(viewer), first);
  });

  it('come from four lights at most, with a warning', async () => {
    const viewer = add(
      `<scene-viewer ${FLAT}>${SUN.replace('shadows', 'intensity="0.2" shadows').repeat(5)}${WALL}<scene-plane ${CARD}></scene-plane></scene-viewer>`,
    );
    const warnings = record(viewer, 'warning');
    await viewer.rendered();
    expectGreys(viewer, [0, 0, encode(0.1 + 0.2 * Math.SQRT1_2)], [1, 0, LIT]);
    expect(warnings.map(({ message }) => message).join()).to.include('first 4 lights');
  });

  it('are explained by the probe, with suns and cones', async () => {
    const [attributes, spot] = LIGHTS.spot;
    const viewer = await scene(
      `${SUN}<scene-light kind="spot" ${attributes}></scene-light>${WALL}<scene-plane ${CARD} scale="4 1 1"></scene-plane>`,
      'probe',
    );
    await sendMouse({ type: 'move', position: pointIn(viewer, 182, 100) });
    const table = await until(() => viewer.shadowRoot.querySelector('[part="probe"] table'));
    const rows = Object.fromEntries(
      [...table.querySelectorAll('tr')].map(({ cells }) => [
        cells[0].textContent.trim(),
        cells[1].textContent.trim().split(/\s+/),
      ]),
    );
    const hit = onWall(1.65, -0.01);
    const [cosine, rim, inner] = [
      dot(unit(minus(hit.position, spot.at)), unit(spot.direction)),
      Math.cos((25 * Math.PI) / 180),
      Math.cos(Math.PI / 9),
    ];
    expect(rows.distance[0]).to.equal('∞');
    expectNear(
      [...rows.unshadowed, ...rows['in cone']].map(Number),
      [0, 1, 1, ((cosine - rim) / (inner - rim)) ** 2],
      0.01,
    );
    expectNear(
      rows['to sRGB'].map((value) => value * 255),
      lambert(hit, WHITE, [spot]),
      1.5,
    );
  });
});
