import { counted, liveOf } from './support/gl-spy.js';
import { FLAT, flatPixel, FRONT } from './support/maths.js';
import { add, countedFile, drag, expect, expectNear, meshlight, pointIn, record, show, until } from './support/page.js';
import { expectSamePicture, pixelsOf, quarters } from './support/pixels.js';

const { Mesh, parseMesh, uvSphere } = meshlight;
const DOT = '<scene-sphere radius="0.2" position="1 0 0"></scene-sphere>';

async function centreOf(viewer) {
  await viewer.rendered();
  return pixelsOf(viewer).ink().centre;
}

describe('a scene', () => {
  it('follows tags that are added, moved, wrapped, hidden and removed', async () => {
    const viewer = await show(
      `<scene-viewer ${FLAT}><scene-group position="0 1 0" scale="0.5"></scene-group></scene-viewer>`,
    );
    const group = viewer.firstElementChild;
    viewer.insertAdjacentHTML('beforeend', DOT);
    const sphere = viewer.lastElementChild;
    expectNear(await centreOf(viewer), flatPixel([1, 0]), 0.3);
    group.appendChild(document.createElement('div')).append(sphere);
    expectNear(await centreOf(viewer), flatPixel([0.5, 1]), 0.3);
    group.appendChild(document.createElement('div')).attachShadow({ mode: 'open' }).append(sphere);
    group.rotation = [0, 0, 90];
    expectNear(await centreOf(viewer), flatPixel([0, 1.5]), 0.3);
    group.hidden = true;
    await until(() => viewer.stats.triangles === 0);
    group.hidden = false;
    const other = await show(`<scene-viewer ${FLAT}></scene-viewer>`);
    other.append(sphere);
    expectNear(await centreOf(other), flatPixel([1, 0]), 0.3);
    await viewer.rendered();
    expect(pixelsOf(viewer).ink().area).to.equal(0);
  });

  it('rotates about x, then y, then z, and spins by the clock', async () => {
    const viewer = await show(
      `<scene-viewer ${FLAT} paused><scene-group rotation="90 90 90"><scene-sphere radius="0.2" position="0 1 0.5"></scene-sphere></scene-group></scene-viewer>`,
    );
    expectNear(await centreOf(viewer), flatPixel([0.5, 1]), 0.3);
    Object.assign(viewer.firstElementChild, { rotation: null, spin: [0, 0, 30] });
    viewer.time = 3;
    expectNear(await centreOf(viewer), flatPixel([-1, 0]), 0.3);
    expect(viewer.time).to.equal(3);
    viewer.paused = false;
    await until(() => pixelsOf(viewer).ink().centre[1] > 105);
  });

  it('fetches once and draws once for 500 copies of a model', async () => {
    const file = countedFile('demo/models/shard.obj');
    const copies = Array.from(
      { length: 500 },
      (_, i) =>
        `<scene-mesh src="${file.url}" color="${i ? 'blue' : 'red'}" shading="unlit" scale="${i ? 0.1 : 1}" position="${i ? (i % 25) / 20 : -1} ${i / 500} 0"></scene-mesh>`,
    );
    const viewer = await show(`<scene-viewer ${FLAT}>${copies.join('')}</scene-viewer>`);
    expect([(await file.log()).requests, viewer.stats.drawCalls, viewer.stats.triangles]).to.eql([1, 1, 500 * 16]);
    expect(pixelsOf(viewer).at(50, 100)).to.eql([255, 0, 0, 255]);
    const turning = await counted(() => ((viewer.cameraPosition = [1, 0, 2]), viewer.rendered()));
    expect([turning.draws, turning.uploads]).to.eql([1, 0]);
  });

  it('lets a marker drag its light', async () => {
    const viewer = await show(
      `<scene-viewer ${FLAT}><scene-sphere position="0 0 -1"></scene-sphere><scene-group position="1 0 0"><scene-light marker position="0 1 1"></scene-light></scene-group></scene-viewer>`,
    );
    const light = viewer.querySelector('scene-light');
    const changes = record(viewer, 'change');
    await drag(pointIn(viewer, 150, 50), [-100, 25]);
    expectNear(light.position, [-2, 0.5, 1], 0.03);
    expect([changes.length, viewer.cameraPosition]).to.eql([1, [0, 0, 2]]);
  });
});

describe('a Mesh from code', () => {
  const CORNERS = [
    [-1, -1, 0],
    [1, -1, 0],
    [-1, 1, 0],
    [1, 1, 0],
  ];

  function meshOf(mode, corners = CORNERS) {
    const mesh = new Mesh({ mode });
    for (const corner of corners) mesh.addVertex(corner);
    return mesh;
  }

  async function showMesh(mesh, own = '') {
    const viewer = add(`<scene-viewer ${FLAT}><scene-mesh ${own}></scene-mesh></scene-viewer>`);
    viewer.firstElementChild.mesh = mesh;
    await viewer.rendered();
    return viewer;
  }

  const modes = {
    triangles: [{ triangles: 1 }, 5000],
    'triangle-strip': [{ triangles: 2 }, 10000],
    lines: [{ lines: 2 }, 2 * (400 + Math.PI * 4)],
    'line-strip': [{ lines: 3 }, 1330],
    points: [{ points: 4 }, 4 * Math.PI * 25],
  };
  for (const [mode, [stats, area]] of Object.entries(modes)) {
    it(`draws ${mode}`, async () => {
      const viewer = await showMesh(meshOf(mode), 'line-width="4" point-size="10"');
      expect(viewer.stats).to.include(stats);
      expect(pixelsOf(viewer).ink().area).to.be.closeTo(area, area * 0.06);
    });
  }

  it('takes colours and texture coordinates', async () => {
    const mesh = meshOf('triangle-strip');
    for (const [x, y] of CORNERS) {
      mesh.addColor(x < 0 ? [0.8, 0.4, 0.2] : '#cc6633');
      mesh.addTexCoord([(x + 1) / 2, (y + 1) / 2]);
    }
    const viewer = await showMesh(mesh, 'shading="unlit"');
    expectNear(pixelsOf(viewer).at(), [204, 102, 51, 255], 1);
    viewer.firstElementChild.texture = quarters(16, 16);
    await viewer.rendered();
    expect([pixelsOf(viewer).at(70, 70), pixelsOf(viewer).at(130, 130)]).to.eql([
      [255, 0, 0, 255],
      [255, 255, 0, 255],
    ]);
  });

  it('is lit with either winding', async () => {
    const [a, b, c] = CORNERS;
    const [front, back] = [
      await showMesh(meshOf('triangles', [a, b, c])),
      await showMesh(meshOf('triangles', [a, c, b])),
    ];
    expect(pixelsOf(front).at(80, 120)[2]).to.be.above(150);
    expectNear(pixelsOf(back).at(80, 120), pixelsOf(front).at(80, 120), 1);
  });

  it('is uploaded once, then once a frame into the same buffer, and redraws every viewer', async () => {
    const mesh = meshOf('triangle-strip');
    mesh.computeNormals();
    const viewer = await showMesh(mesh);
    let other;
    expect((await counted(async () => (other = await showMesh(mesh)))).uploads).to.equal(0);
    const buffers = liveOf(WebGLBuffer);
    const { uploads } = await counted(async () => {
      for (let step = 1; step <= 100; step++) mesh.setVertex(3, [1 + step / 200, 1, 0]);
      await until(() => [viewer, other].every((each) => pixelsOf(each).ink().right > 170));
    });
    expect(uploads).to.equal(1);
    expect(liveOf(WebGLBuffer)).to.be.at.most(buffers);
  });

  it('draws a million triangles in one call, and picks them', async () => {
    const viewer = await showMesh(uvSphere({ segments: 1000, rings: 501 }));
    expect(viewer.stats).to.include({ triangles: 1e6, drawCalls: 1 });
    expectNear((await viewer.pick(130, 100)).position, [0.6, 0, 0.8], 2e-3);
  });

  it('colours each of over a million points by its own value', async () => {
    const count = 1_100_000;
    // All the others lie out of view, with no value.
    const positions = new Float32Array(count * 3).fill(9);
    const heat = new Float32Array(count).fill(NaN);
    [0, 600_000, count - 1].forEach((point, index) => {
      positions.set([index - 1, 0, 0], point * 3);
      heat[point] = index;
    });
    const viewer = add(
      `<scene-viewer ${FLAT}><scene-mesh color-by="heat" colormap="red blue" point-size="20" shading="unlit"></scene-mesh></scene-viewer>`,
    );
    viewer.firstElementChild.mesh = Mesh.from({ positions, values: { heat }, mode: 'points' });
    await viewer.rendered();
    const pixels = pixelsOf(viewer);
    [255, 127.5, 0].forEach((red, index) =>
      expectNear(pixels.at(...flatPixel([index - 1, 0])), [red, 0, 255 - red, 255], 2),
    );
  });

  it('may come from parseMesh, with its materials', async () => {
    const folder = '/file/test/fixtures/mesh-cases/mtl/map-options/';
    const readFile = async (name) => (await fetch(folder + name)).arrayBuffer();
    const viewer = add(`<mesh-viewer ${FRONT}></mesh-viewer>`);
    viewer.mesh = await parseMesh(await readFile('model.obj'), { readFile });
    await viewer.rendered();
    expectSamePicture(
      pixelsOf(viewer),
      pixelsOf(await show(`<mesh-viewer ${FRONT} src="${folder}model.obj"></mesh-viewer>`)),
    );
  });
});
