import { spy, counted } from './support/gl-spy.js';
import { CUBE, gltfUrl, SQUARE, unlit } from './support/gltf.js';
import { decode, encode, FLAT, flatPixel } from './support/maths.js';
import { add, expect, expectNear, nextFrame, show, sleep, until } from './support/page.js';
import { difference, expectSamePicture, imageUrl, pixelsOf } from './support/pixels.js';

const scene = async (tags, more = '') => show(`<scene-viewer ${FLAT} ${more}>${tags}</scene-viewer>`);
const premultiplied = ([red, green, blue, alpha]) => [...[red, green, blue].map((byte) => (byte * alpha) / 255), alpha];

/** Layers of `{ depth, color, alpha }`, blended from the back. The result is premultiplied. */
const blended = (layers) =>
  layers
    .toSorted((a, b) => a.depth - b.depth)
    .reduce(
      (under, { color, alpha }) => [...color, 255].map((byte, channel) => byte * alpha + under[channel] * (1 - alpha)),
      [0, 0, 0, 0],
    );

/** Sheets that all cross, each at the height slope × x + lift. */
const sheetsOf = (count, alpha) =>
  Array.from({ length: count }, (_, index) => ({
    slope: (index / (count - 1) - 0.5) * (index % 2 ? 1 : -0.7),
    lift: 0.1 * Math.sin(index * 2.4),
    color: [1, 2, 4].map((bit) => (index & bit ? 255 : 0)),
    alpha,
  }));

function sheetTag({ slope, lift, color, alpha }) {
  const points = [-1.5, -1.5, 1.5, 1.5].map((x, corner) => `${x} ${corner % 3 ? 1 : -1} ${slope * x + lift}`);
  return `<scene-polygon points="${points}" color="rgb(${color})" opacity="${alpha}" shading="unlit"></scene-polygon>`;
}

/** Checks each pixel of a row, but those within a pixel of where two sheets cross. `scale` is pixels in a unit. */
function expectSheets(picture, sheets, scale = 50, row = picture.height / 2) {
  const at = (x) => blended(sheets.map((sheet) => ({ ...sheet, depth: sheet.slope * x + sheet.lift })));
  let checked = 0;
  for (let x = -1.4; x < 1.4; x += 0.02) {
    const pixel = Math.floor(picture.width / 2 + x * scale);
    const [before, after] = [-1, 2].map((step) => at((pixel + step - picture.width / 2) / scale));
    if (`${before}` !== `${after}`) continue;
    expectNear(premultiplied(picture.at(pixel, row)), before, 3);
    checked++;
  }
  expect(checked).to.be.above(60);
}

const veil = (z, color, more = '') =>
  `<scene-plane rotation="90 0 0" position="0 0 ${z}" width="3" depth="3" color="${color}" opacity="0.5" shading="unlit" ${more}></scene-plane>`;
const [RED, LIME, BLUE] = [0, 1, 2].map((channel) => [0, 0, 0].with(channel, 255));
const half = (depth, color) => ({ depth, color, alpha: 0.5 });

describe('transparent surfaces', () => {
  it('blend by depth at every pixel, eight crossing sheets deep', async () => {
    const sheets = sheetsOf(8, 0.3);
    expectSheets(pixelsOf(await scene(sheets.map(sheetTag).join(''))), sheets);
  });

  it('lose no deeper layer', async () => {
    const sheets = sheetsOf(14, 0.1);
    const picture = pixelsOf(await scene(sheets.map(sheetTag).join('')));
    expectNear(picture.at(150, 100)[3], 255 * (1 - 0.9 ** 14), 3);
  });

  it('have their order within one mesh, whichever its file gives first', async () => {
    const squares = (order) => ({
      POSITION: order.flatMap((z) => SQUARE.POSITION.map((at, index) => (index % 3 === 2 ? z : at))),
      TEXCOORD_0: order.flatMap((z) =>
        Array(4)
          .fill([z > 0 ? 0.1 : 0.9, 0.5])
          .flat(),
      ),
      indices: [0, 4].flatMap((first) => SQUARE.indices.map((index) => first + index)),
      material: 0,
    });
    const uri = imageUrl(8, 1, (context) =>
      ['#f00c', '#00fc'].forEach((fillStyle, side) =>
        Object.assign(context, { fillStyle }).fillRect(side * 4, 0, 4, 1),
      ),
    );
    const materials = [unlit(undefined, { alphaMode: 'BLEND', doubleSided: true }, { index: 0 })];
    for (const near of [0.5, -0.5]) {
      const src = gltfUrl({
        meshes: [squares([near, -near])],
        materials,
        images: [{ uri }],
        textures: [{ source: 0 }],
      });
      expectNear(premultiplied(pixelsOf(await scene(`<scene-mesh src="${src}"></scene-mesh>`)).at()), [204, 0, 41], 2);
    }
  });

  it('show a near hill over a far one, as if they were opaque', async () => {
    const hills = (opacity) =>
      show(`<scene-viewer up="z" camera-position="3 -9 3">
        <scene-surface of="sin(2x) cos(2y)" segments="32" color-by="y" opacity="${opacity}"></scene-surface></scene-viewer>`);
    expect(difference(pixelsOf(await hills(0.99)), pixelsOf(await hills(1)), 40)).to.be.below(0.002);
  });

  it('are smooth along their outlines and where they cross', async () => {
    const sheets = [0.5, -0.5].map((slope, index) => ({ slope, lift: 0, color: [RED, BLUE][index], alpha: 0.9 }));
    const picture = pixelsOf(
      await scene(`<scene-group rotation="0 0 7">${sheets.map(sheetTag).join('')}</scene-group>`),
    );
    const shadesIn = (xs, ys, channel) =>
      new Set(xs.flatMap((x) => ys.map((y) => Math.round(premultiplied(picture.at(x, y))[channel] / 20)))).size;
    const range = (from, length) => Array.from({ length }, (_, index) => from + index);
    expect(shadesIn(range(90, 20), range(80, 40), 0), 'the crossing').to.be.at.least(4);
    expect(shadesIn(range(120, 30), range(35, 20), 3), 'the outline').to.be.at.least(4);
  });

  it('in one plane blend in one order, with no speckle', async () => {
    const patch = (points, color) =>
      `<scene-polygon points="${points}" color="${color}" opacity="0.5" shading="unlit"></scene-polygon>`;
    const tags = patch('-1 -1 0, 1 -1 0, 1 1 0, -1 1 0', 'red') + patch('-1.7 -1.1 0, 1.9 -0.9 0, 0.1 1.9 0', 'blue');
    const picture = pixelsOf(await scene(`<scene-group rotation="40 30 0">${tags}</scene-group>`));
    for (let at = 85; at < 115; at++) expect(picture.at(at, at)).to.eql(picture.at());
    expectNear(picture.at()[3], 191, 1);
  });

  it('have lines, marks and points between them', async () => {
    const dots = gltfUrl({
      meshes: [{ POSITION: [0, -1, 0], indices: [0], mode: 0, material: 0 }],
      materials: [unlit([0, 1, 0, 1])],
    });
    const picture = pixelsOf(
      await scene(`${veil(0.6, 'red')}${veil(-0.6, 'blue')}
        <scene-line points="-1 1 0, 1 1 0" color="#00ff0080" line-width="5"></scene-line>
        <scene-plane rotation="90 0 0" width="1" depth="0.01" segments="1" wireframe line-width="5" line-color="#00ff0020" position="0 0 0"></scene-plane>
        <scene-mesh src="${dots}" point-size="9" opacity="0.5"></scene-mesh>`),
    );
    const withGreen = (alpha) => blended([half(1, RED), { depth: 0, color: LIME, alpha }, half(-1, BLUE)]);
    for (const y of [1, -1]) expectNear(premultiplied(picture.at(...flatPixel([0, y]))), withGreen(0.5), 3);
    const wire = premultiplied(picture.at());
    expect(wire[1]).to.be.above(10);
    expectNear(wire, withGreen(wire[1] / 127.5), 3);
  });

  it('cross the cap of a section, and are picked', async () => {
    const cube = gltfUrl({ meshes: [{ ...CUBE, material: 0 }], materials: [unlit([1, 0, 0, 1])] });
    const tilted = sheetTag({ slope: 0.5, lift: 0, color: BLUE, alpha: 0.5 });
    const viewer = await scene(
      `<scene-mesh src="${cube}" opacity="0.5" section="0 0 1 0" section-color="lime"></scene-mesh>${tilted}`,
    );
    for (const x of [-0.5, 0.5]) {
      const layers = [half(-1, RED), half(0, LIME), half(x / 2, BLUE)];
      expectNear(premultiplied(pixelsOf(viewer).at(...flatPixel([x, 0]))), blended(layers), 3);
      expectNear((await viewer.pick(...flatPixel([x, 0]))).position, [x, 0, Math.max(x / 2, 0)], 0.02);
    }
  });

  it('keep their order in an export of several tiles', async () => {
    const sheets = sheetsOf(3, 0.5);
    const viewer = await scene(sheets.map(sheetTag).join(''));
    viewer.fov = 2.3;
    const blob = await viewer.toBlob({ width: 4400, height: 44 });
    const scale = 22 / (2 * Math.tan((2.3 * Math.PI) / 360));
    expectSheets(pixelsOf(await createImageBitmap(blob)), sheets, scale);
  });

  it('are merely sorted where they cannot overlap', async () => {
    const ball = (x) => `<scene-sphere radius="0.5" position="${x} 0 0" opacity="0.5"></scene-sphere>`;
    const viewer = await scene(ball(-1) + ball(1));
    expect(viewer.stats).to.deep.include({ passes: ['transparent'], drawCalls: 4 });
    viewer.lastElementChild.position = [-0.5, 0, 0];
    await viewer.rendered();
    expect(viewer.stats.passes).to.include('peel');
  });
});

describe('a picture that is refined', () => {
  const TAGS = `<scene-light kind="sun" shadows softness="10"></scene-light><scene-box></scene-box>${sheetsOf(3, 0.5).map(sheetTag).join('')}`;
  const markup = `<scene-viewer ambient-occlusion style="width: 80px; height: 80px">${TAGS}</scene-viewer>`;

  it('comes by itself to the one that rendered() gives, and then rests', async () => {
    const final = pixelsOf(await show(markup));
    const left = add(markup);
    await until(() => left.stats.drawCalls && difference(pixelsOf(left), final) === 0);
    // The last samples may change no pixel.
    await until(() => !left.painter.renderer.isRefining);
    // On a busy machine, the frame loop's last turns come late.
    for (let tries = 0; tries < 10 && (await counted(() => sleep(300))).frames;) tries++;
    expect(await counted(() => sleep(300))).to.include({ draws: 0, frames: 0 });
    left.fov = 30;
    await nextFrame();
    await Object.assign(left, { fov: 45 }).rendered();
    expectSamePicture(pixelsOf(left), final);
    // A PNG's colours are not premultiplied, and browsers round that differently.
    expect(difference(pixelsOf(await createImageBitmap(await left.toBlob({ width: 80 }))), final, 2)).to.equal(0);
    expect(spy.contexts.length).to.equal(1);
  });
});

describe('glass', () => {
  const pane = (z, color) => {
    const material = {
      pbrMetallicRoughness: { baseColorFactor: [...color, 1], metallicFactor: 0, roughnessFactor: 0 },
      extensions: { KHR_materials_transmission: { transmissionFactor: 1 } },
    };
    return `<scene-mesh position="0 0 ${z}" src="${gltfUrl({ meshes: [{ ...SQUARE, material: 0 }], materials: [material] })}"></scene-mesh>`;
  };

  it('shows the glass behind it', async () => {
    const wall = '<scene-box size="4 4 0.1" position="0 0 -1.5" color="#ccc" shading="unlit"></scene-box>';
    const panes = pane(0, [1, 0.5, 1]) + pane(0.5, [0.5, 1, 1]) + pane(-0.5, [1, 1, 0.25]);
    const picture = pixelsOf(await scene(wall + panes, 'ambient="0" light-intensity="0"'));
    expectNear(
      picture.at(),
      [0.5, 0.5, 0.25].map((tint) => encode(0.96 ** 3 * tint * decode(204))),
      3,
    );
  });
});
