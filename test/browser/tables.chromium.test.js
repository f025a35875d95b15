import { sendMouse } from '@web/test-runner-commands';
import { fileUrl } from './support/gltf.js';
import { FLAT, flatPixel } from './support/maths.js';
import { expect, expectNear, meshlight, pointIn, rejectionOf, show, until } from './support/page.js';
import { pixelsOf } from './support/pixels.js';

describe('a table', () => {
  // This comes first, since the page loads the CSV parser only once.
  it('is read on a page that has RequireJS', async () => {
    const registered = [];
    window.define = Object.assign((...module) => registered.push(module), { amd: {} });
    try {
      const mesh = await meshlight.parseMesh(new TextEncoder().encode('x,y,z,°C\n1,2,3,4\n'));
      expect([mesh.getVertex(0), Object.keys(mesh.values), registered]).to.eql([[1, 2, 3], ['°C'], []]);
    } finally {
      delete window.define;
    }
  });

  it('is a cloud in the columns that are chosen, coloured by another', async () => {
    const src = fileUrl('place;east;north;up;heat\nA;-1,5;1;0;10\nB;0,5;-1;0;20\n');
    const viewer = await show(`<scene-viewer ${FLAT}>
      <scene-mesh src="${src}" point-size="9" shading="unlit" color-by="heat" colormap="red blue"></scene-mesh>
    </scene-viewer>`);
    const mesh = viewer.firstElementChild;
    const colorsAt = (...points) => points.flatMap((point) => pixelsOf(viewer).at(...flatPixel(point)));
    const RED_AND_BLUE = [255, 0, 0, 255, 0, 0, 255, 255];
    expectNear(colorsAt([-1.5, 1], [0.5, -1]), RED_AND_BLUE, 2);

    mesh.columns = 'north east depth';
    expect((await rejectionOf(viewer.rendered())).message).to.match(
      /no column "depth". Its columns are "place", "east"/,
    );
    mesh.columns = 'north east 4';
    await viewer.rendered();
    expectNear(colorsAt([1, -1.5], [-1, 0.5]), RED_AND_BLUE, 2);
  });

  const cloud = (text, attributes) =>
    show(`<scene-viewer ${FLAT}>
      <scene-mesh src="${fileUrl(text)}" point-size="9" shading="unlit" colormap="red blue" ${attributes}></scene-mesh>
    </scene-viewer>`);
  const blueAt = (viewer, x) => pixelsOf(viewer).at(...flatPixel([x, 0]))[2];

  it('gives seven times that are ten seconds apart seven colours', async () => {
    const steps = [0, 1, 2, 3, 4, 5, 6];
    const rows = steps.map((i) => `${1790000000 + i * 10}.0,${(i - 3) / 2},0,0\n`);
    const viewer = await cloud(`stamp,x,y,z\n${rows.join('')}`, 'color-by="stamp"');
    expectNear(
      steps.map((i) => blueAt(viewer, (i - 3) / 2)),
      steps.map((i) => (i * 255) / 6),
      2,
    );
  });

  it('is coloured by a coordinate’s name, a name without its unit, a percentage and a price', async () => {
    const viewer = await cloud(
      'Region,lon,lat,alt,Temp (°C),Growth,Price\nA,-1,0,0,30,1%,"$1,200"\nB,0,0,0,10,5%,$200\nC,1,0,0,20,2%,$450\n',
      '',
    );
    const mesh = viewer.firstElementChild;
    const levels = {
      lon: [0, 0.5, 1],
      Temp: [1, 0, 0.5],
      '-Temp': [0, 1, 0.5],
      Growth: [0, 1, 0.25],
      Price: [1, 0, 0.25],
    };
    for (const [name, expected] of Object.entries(levels)) {
      mesh.colorBy = name;
      await viewer.rendered();
      expectNear(
        [-1, 0, 1].map((x) => blueAt(viewer, x)),
        expected.map((level) => level * 255),
        2,
      );
    }
    const warning = new Promise((resolve) => viewer.addEventListener('warning', resolve));
    mesh.colorBy = 'Region';
    expect((await warning).detail.message).to.match(/the column "Region" holds text\. Those with numbers .* Growth/);
  });

  it('reads out a row’s own value, however great another is', async () => {
    const viewer = await cloud('x,y,z,pop\n-1,0,0,420\n0,0,0,421\n1,0,0,85000000000\n', 'color-by="pop"');
    for (const [x, value] of [
      [-1, '420'],
      [0, '421'],
    ]) {
      await sendMouse({ type: 'move', position: pointIn(viewer, ...flatPixel([x, 0])) });
      await until(() => viewer.shadowRoot.querySelector('[part="readout"]')?.textContent.includes(`pop ${value}`));
    }
  });
});
