import {
  encode,
  EYE,
  expectRayTraced,
  FLAT,
  FRONT,
  hitEllipsoid,
  lambert,
  minus,
  pixelOf,
  plus,
  unit,
} from './support/maths.js';
import { expect, expectNear, show } from './support/page.js';
import { difference, expectSamePicture, imageUrl, pixelsOf, quarters } from './support/pixels.js';

const FINE = 'segments="256" rings="256" color="rgb(204, 153, 102)"';
const ALBEDO = [204, 153, 102];
const LIGHT = { at: [2, 3, 3], intensity: 150 };
const LIT = `${FRONT} light-position="2 3 3" light-intensity="150"`;

describe('light', () => {
  it('matches a ray-traced Lambert sphere, in a viewer that is not square', async () => {
    const viewer = await show(`<sphere-viewer ${FINE} ${LIT} style="width: 310px"></sphere-viewer>`);
    expectRayTraced(pixelsOf(viewer), hitEllipsoid, (hit) => lambert(hit, ALBEDO, [LIGHT]));
  });

  it('adds eight coloured lights and the ambient term', async () => {
    const lights = Array.from({ length: 8 }, (_, i) => ({
      at: [3 * Math.cos(i), 3 * Math.sin(i), 1 + i / 4],
      intensity: 20 + 5 * i,
      color: [255 - 30 * i, 40 + 25 * i, (i * 97) % 256],
    }));
    const tags = lights.map(
      ({ at, intensity, color }) =>
        `<scene-light position="${at}" intensity="${intensity}" color="rgb(${color})"></scene-light>`,
    );
    const viewer = await show(
      `<scene-viewer ${FRONT} ambient="0.03">${tags.join('')}<scene-sphere ${FINE}></scene-sphere></scene-viewer>`,
    );
    expectRayTraced(pixelsOf(viewer), hitEllipsoid, (hit) => lambert(hit, ALBEDO, lights, 0.03));
  });

  for (const scale of [
    [1.4, 0.6, 1],
    [-1.4, 0.6, 1],
    [-1, -0.5, -1.2],
  ]) {
    it(`keeps normals right under a scale of ${scale}`, async () => {
      const viewer = await show(`<sphere-viewer ${FINE} ${LIT} scale="${scale}"></sphere-viewer>`);
      expectRayTraced(
        pixelsOf(viewer),
        (ray) => hitEllipsoid(ray, scale.map(Math.abs)),
        (hit) => lambert(hit, ALBEDO, [LIGHT]),
      );
    });
  }

  for (const turn of [90, -90]) {
    it(`lights the ${turn > 0 ? 'front' : 'back'} of a plane`, async () => {
      const viewer = await show(
        `<scene-viewer ${LIT}><scene-plane width="9" depth="9" rotation="${turn} 0 0" color="rgb(${ALBEDO})"></scene-plane></scene-viewer>`,
      );
      const hit = (ray) => ({ position: plus(EYE, ray, -4 / ray[2]), normal: [0, 0, 1] });
      expectRayTraced(pixelsOf(viewer), hit, (point) => lambert(point, ALBEDO, [LIGHT]));
    });
  }

  it('swings the built-in light round with the camera, and suits any size', async () => {
    const front = pixelsOf(await show(`<sphere-viewer ${FINE} ${FRONT}></sphere-viewer>`));
    const behind = pixelsOf(
      await show(`<sphere-viewer ${FINE} radius="500" camera-position="0 0 -2000"></sphere-viewer>`),
    );
    expect(front.at()[0]).to.be.above(150);
    expect(difference(front, behind, 2)).to.be.below(0.01);
  });

  it('gives a preset and its scene the same pixels', async () => {
    const own = 'kind="ico" subdivisions="2" edges color="teal" rotation="10 20 30"';
    expectSamePicture(
      pixelsOf(await show(`<sphere-viewer ${own}></sphere-viewer>`)),
      pixelsOf(await show(`<scene-viewer><scene-sphere ${own}></scene-sphere></scene-viewer>`)),
    );
    const model = 'src="/file/demo/models/knot.obj"';
    expectSamePicture(
      pixelsOf(await show(`<mesh-viewer ${model}></mesh-viewer>`)),
      pixelsOf(await show(`<scene-viewer><scene-mesh ${model} fit></scene-mesh></scene-viewer>`)),
    );
  });
});

describe('shading', () => {
  it('shows normals, uv and the bare colour', async () => {
    const viewer = await show(`<sphere-viewer ${FINE} ${FRONT} shading="normals"></sphere-viewer>`);
    expectRayTraced(pixelsOf(viewer), hitEllipsoid, ({ normal }) => normal.map((value) => (value + 1) * 127.5));
    viewer.shading = 'uv';
    await viewer.rendered();
    const uv = ({ normal: [x, y, z] }) => [
      (Math.atan2(x, z) / 2 / Math.PI + 0.5) * 255,
      (Math.asin(y) / Math.PI + 0.5) * 255,
      0,
    ];
    expectRayTraced(pixelsOf(viewer), hitEllipsoid, uv);
    viewer.shading = 'unlit';
    await viewer.rendered();
    expectRayTraced(pixelsOf(viewer), hitEllipsoid, () => ALBEDO, 0);
  });

  it('lights a flat face by its own normal', async () => {
    const viewer = await show(
      `<sphere-viewer segments="4" rings="2" shading="flat" color="rgb(${ALBEDO})" ${LIT}></sphere-viewer>`,
    );
    const picture = pixelsOf(viewer);
    const position = [1 / 3, 1 / 3, 1 / 3];
    expectNear(
      picture.at(...pixelOf(position, picture)),
      lambert({ position, normal: unit([1, 1, 1]) }, ALBEDO, [LIGHT]),
      2,
    );
  });

  it('blends see-through surfaces from back to front, whatever their order', async () => {
    const sheet = (z, color) =>
      `<scene-plane rotation="90 0 0" position="0 0 ${z}" color="${color}" opacity="0.5" shading="unlit"></scene-plane>`;
    const viewer = await show(`<scene-viewer ${FRONT}>${sheet(1, 'red')}${sheet(0, 'blue')}</scene-viewer>`);
    expectNear(pixelsOf(viewer).at(), [170, 0, 85, 191], 2);
    viewer.cameraPosition = [0, 0, -4];
    await viewer.rendered();
    expectNear(pixelsOf(viewer).at(), [85, 0, 170, 191], 2);
  });

  it('takes any CSS colour', async () => {
    const cases = {
      rebeccapurple: [102, 51, 153],
      'hsl(120 100% 25%)': [0, 128, 0],
      'color(srgb 1 0.2 0)': [255, 51, 0],
      currentcolor: [1, 2, 3],
      'var(--tint)': [9, 8, 200],
    };
    for (const [color, expected] of Object.entries(cases)) {
      const viewer = await show(
        `<sphere-viewer shading="unlit" color="${color}" style="color: #010203; --tint: #0908c8"></sphere-viewer>`,
      );
      expectNear(pixelsOf(viewer).at(), expected, 1);
    }
  });
});

describe('textures', () => {
  for (const kind of ['uv', 'ico']) {
    it(`lie north up and unmirrored on a ${kind} sphere, with no seam`, async () => {
      const viewer = await show(
        `<sphere-viewer kind="${kind}" ${FLAT} shading="unlit" texture="${quarters(300, 170)}"></sphere-viewer>`,
      );
      const corners = () =>
        [
          [80, 80],
          [120, 80],
          [80, 120],
          [120, 120],
        ].map((at) =>
          pixelsOf(viewer)
            .at(...at)
            .slice(0, 3)
            .join(),
        );
      expect(corners()).to.eql(['255,0,0', '0,255,0', '0,0,255', '255,255,0']);
      // Red at both ends of the map and blue between: a face that spanned the seam would sweep through the blue.
      viewer.texture = imageUrl(64, 32, (context) => {
        context.fillStyle = 'red';
        context.fillRect(0, 0, 64, 32);
        context.fillStyle = 'blue';
        context.fillRect(24, 0, 16, 32);
      });
      viewer.cameraPosition = [0, 0, -2];
      await viewer.rendered();
      const back = pixelsOf(viewer);
      for (let y = 60; y < 140; y++) for (let x = 90; x < 110; x++) expect(back.at(x, y)[2]).to.be.below(3);
    });
  }

  it('are mipmapped at any size, and multiply a set colour in linear light', async () => {
    const stripes = imageUrl(1000, 750, (context) => {
      context.fillRect(0, 0, 1000, 750);
      context.fillStyle = 'white';
      for (let x = 0; x < 1000; x += 2) context.fillRect(x, 0, 1, 750);
    });
    const viewer = await show(
      `<scene-viewer ${FLAT}><scene-plane rotation="90 0 0" shading="unlit" texture="${stripes}"></scene-plane></scene-viewer>`,
    );
    for (let x = 60; x < 140; x += 7) expect(pixelsOf(viewer).at(x, 100)[0]).to.be.closeTo(encode(0.5), 20);
    Object.assign(viewer.firstElementChild, { texture: quarters(2, 2), color: 'rgb(128, 64, 0)' });
    await viewer.rendered();
    expectNear(pixelsOf(viewer).at(145, 145), [128, 64, 0], 1);
  });
});

describe('lines', () => {
  const square = (own) =>
    show(`<scene-viewer ${FLAT}><scene-plane rotation="90 0 3" ${own}></scene-plane></scene-viewer>`);

  for (const width of [0.5, 1, 3, 8]) {
    it(`are ${width} CSS pixels wide, with soft edges`, async () => {
      const picture = pixelsOf(await square(`wireframe line-width="${width}"`));
      const across = Array.from({ length: 30 }, (_, y) => picture.at(85, 35 + y)[3] / 255);
      expect(across.reduce((sum, alpha) => sum + alpha)).to.be.closeTo(width, 0.15);
      const along = Array.from({ length: 30 }, (_, x) => picture.at(70 + x, 50 - Math.floor(width / 2))[3]);
      expect(along.some((alpha) => alpha > 20 && alpha < 235)).to.equal(true);
    });
  }

  it('show the far side in a wireframe, and hide it in edges', async () => {
    const isRed = ([r, g]) => r > 128 && g < 128;
    const viewer = await show(
      `<sphere-viewer kind="ico" subdivisions="1" wireframe color="white" line-color="red" line-width="2" shading="unlit"></sphere-viewer>`,
    );
    expect(viewer.stats.lines).to.equal(120);
    const all = pixelsOf(viewer).ink(isRed).area;
    Object.assign(viewer, { wireframe: false, edges: true });
    await viewer.rendered();
    expect(pixelsOf(viewer).ink(isRed).area / all).to.be.within(0.35, 0.7);
    expect(viewer.stats.passes).to.eql(['surfaces', 'lines']);
  });

  it('do not let what lies just under their surface show through it', async () => {
    const viewer = await show(
      `<sphere-viewer ${FLAT} edges line-width="3" color="red" shading="unlit"><scene-sphere radius="0.99" color="lime" shading="unlit"></scene-sphere></sphere-viewer>`,
    );
    expect(pixelsOf(viewer).ink(([r, g]) => g > r + 100).area).to.equal(0);
  });

  it('stand along the normals', async () => {
    const viewer = await show(
      `<sphere-viewer ${FLAT} segments="4" rings="2" show-normals line-color="red" line-width="2"></sphere-viewer>`,
    );
    const { left, right, top } = pixelsOf(viewer).ink();
    expectNear(minus([right, 200 - left, 200 - top], [150, 150, 150]), [7, 7, 7], 2);
    expect(pixelsOf(viewer).at(153, 100)).to.eql([255, 0, 0, 255]);
  });
});
