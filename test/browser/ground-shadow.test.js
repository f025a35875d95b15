import { spy } from './support/gl-spy.js';
import { fileUrl } from './support/gltf.js';
import { expect, expectNear, openPage, show } from './support/page.js';
import { difference, expectSamePicture, pixelsOf } from './support/pixels.js';
import { squaresFile } from './support/rigs.js';

// From 30° above, so that a unit is 50 pixels across, 25 along the floor and 43.3 upwards.
const LENS = 'fov="90" projection="orthographic" camera-target="0 0 0" paused ground-shadow';
const ABOVE = `camera-position="0 1 ${Math.sqrt(3)}" ${LENS}`;
const pixelOf = ([x, y, z]) => [100 + 50 * x, 100 - 25 * Math.sqrt(3) * y + 25 * z];

const scene = (tags, attributes = ABOVE) => show(`<scene-viewer ${attributes}>${tags}</scene-viewer>`);
const change = (viewer, element, values) => (Object.assign(element, values), viewer.rendered());
const isBlack = ([red, green, blue]) => red + green + blue === 0;
const shadowOf = (viewer) => pixelsOf(viewer).ink(isBlack);

describe('ground-shadow', () => {
  it('is black and see-through, half dark at a contact, and fades away from it', async () => {
    const viewer = await scene('<scene-box position="0 0.5 0"></scene-box>');
    const picture = pixelsOf(viewer);
    const colors = [0.51, 0.6, 0.8, 1.4].map((x) => picture.at(...pixelOf([x, 0, 0])));
    expect(colors.every(isBlack)).to.equal(true);
    const alphas = colors.map((color) => color[3]);
    // At a long straight edge each of the three layers is half there: 1 - 0.75 × 0.8 × 0.8.
    expect(alphas[0]).to.be.closeTo(0.52 * 255, 25);
    expect(alphas).to.eql([...new Set(alphas)].sort((a, b) => b - a));
    expect(alphas[3]).to.equal(0);
    expect(await viewer.pick(...pixelOf([0.6, 0, 0]))).to.equal(null);

    await change(viewer, viewer, { groundShadow: false });
    expect(shadowOf(viewer).area).to.equal(0);
    expect(pixelsOf(viewer).at(100, 80)).to.eql(picture.at(100, 80));
    await change(viewer, viewer, { groundShadow: true });
    expectSamePicture(pixelsOf(viewer), picture);
  });

  it('is half as dark under a sheet that is half transparent', async () => {
    const areaUnder = async (opacity) =>
      shadowOf(
        await scene(
          `<scene-plane position="0 1.4 0" opacity="${opacity}"></scene-plane><scene-sphere radius="1e-3"></scene-sphere>`,
        ),
      ).area;
    const solid = await areaUnder(1);
    expect(solid).to.be.above(50);
    expect((await areaUnder(0.5)) / solid).to.be.closeTo(0.5, 0.06);
  });

  it('is the same with z up, and unseen from below', async () => {
    const yUp = await scene('<scene-box position="0.5 0 -0.3" size="1 0.5 0.8" shading="unlit"></scene-box>');
    const zUp = await scene(
      '<scene-box position="0.5 0.3 0" size="1 0.8 0.5" shading="unlit"></scene-box>',
      `up="z" camera-position="0 ${-Math.sqrt(3)} 1" ${LENS}`,
    );
    expect(shadowOf(zUp).area).to.be.above(50);
    expect(difference(pixelsOf(yUp), pixelsOf(zUp), 3)).to.be.below(0.002);
    await change(yUp, yUp, { cameraPosition: [0, -1, 2] });
    expect(shadowOf(yUp).area).to.equal(0);
  });

  it('stays on the floor under what a formula or a spin lifts', async () => {
    const lifted = [
      '<scene-sphere radius="0.2" position="=(time / 10, time / 5 - 1, 0)"></scene-sphere>',
      '<scene-group spin="0 0 9"><scene-sphere radius="0.2" position="1 0 0"></scene-sphere></scene-group>',
    ];
    for (const [tags, time, x] of [
      [lifted[0], 5, 0.5],
      [lifted[1], 20, -1],
    ])
      expectNear(shadowOf(await scene(tags, `${ABOVE} time="${time}"`)).centre, pixelOf([x, -1.2, 0]), 1.5);
  });

  it('follows a clip, and is drawn again for that and a lost context but not for the camera', async () => {
    const file = squaresFile([['translation', [0, 2], [1, 1, 0, 0, 1, 0]]], ({ nodes }) => {
      for (const node of nodes) node.rotation = [-Math.SQRT1_2, 0, 0, Math.SQRT1_2];
      nodes[0].scale = [0.01, 0.01, 0.01];
    });
    const viewer = await scene(`<scene-mesh src="${fileUrl(file)}" animation></scene-mesh>`);
    expectNear(shadowOf(viewer).centre, pixelOf([1, 0, 0]), 2);
    await change(viewer, viewer, { time: 1 });
    expectNear(shadowOf(viewer).centre, pixelOf([0.5, 0, 0]), 2);
    expect(viewer.stats.passes).to.include('ground-layers');
    await change(viewer, viewer, { cameraPosition: [1, 1, 2] });
    expect(viewer.stats.passes).to.include('ground-shadow').and.not.include('ground-layers');
    const before = pixelsOf(viewer);
    spy.contexts.at(-1).getExtension('WEBGL_lose_context').loseContext();
    for (const time of [0, 1]) await change(viewer, viewer, { time });
    expectSamePicture(pixelsOf(viewer), before);
  });

  it('is fetched only by pages that use it, and without the lights’ shadows', async () => {
    const fetched = async (tags) => {
      const page = await openPage(`<script type="module" src="/raw/dist/meshlight.js"></script>${tags}`);
      await page.document.body.firstElementChild.rendered();
      return page.performance
        .getEntriesByType('resource')
        .map(({ name }) => name.replace(/.*\//, ''))
        .filter((name) => /shadow|ground/.test(name))
        .join();
    };
    expect(
      await fetched('<scene-viewer><scene-light></scene-light><scene-sphere></scene-sphere></scene-viewer>'),
    ).to.equal('');
    expect(await fetched('<sphere-viewer ground-shadow></sphere-viewer>')).to.match(/^ground-[^,]*$/);
  });
});
