import { block, collection, gridPiece, tetrahedra, vtkFile } from '/raw/scripts/models/vtk-file.js';
import { FLAT, flatPixel } from './support/maths.js';
import { add, expect, expectNear, meshlight, pointIn, show, until, warnings } from './support/page.js';
import { pixelsOf } from './support/pixels.js';
import { sendMouse } from '@web/test-runner-commands';

const urlOf = (content) => URL.createObjectURL(new Blob([content]));
const cube = (cells) => block([cells, cells, cells], (...place) => place.map((part) => 2 * part - 1));
const gridUrl = (grid) => urlOf(vtkFile('UnstructuredGrid', '', (array) => gridPiece(array, grid)));
const flat = (src, attributes, before = '') =>
  show(
    `<scene-viewer ${FLAT} paused>${before}<scene-mesh src="${src}" shading="unlit" colormap="black white" ${attributes}></scene-mesh></scene-viewer>`,
  );
const greyAt = (viewer, ...place) => pixelsOf(viewer).at(...flatPixel(place))[0];

/** T is 1 at the centre, and falls to 0 all over the surface. U moves each point along x by its height. */
function hotCube() {
  const grid = tetrahedra(cube(2));
  const points = Array.from({ length: 27 }, (_, at) => grid.points.slice(at * 3, at * 3 + 3));
  const pointData = { T: points.map((place) => Number(!place.some(Boolean))), U: points.flatMap(([, y]) => [y, 0, 0]) };
  return gridUrl({ ...grid, pointData });
}

describe('a VTK file', () => {
  it('shows and reads out the field on a section, also while a variable warps it', async () => {
    const viewer = await flat(hotCube(), 'color-by="T" warp-by="k U"', '<scene-var name="k" value="0"></scene-var>');
    const [variable, mesh] = viewer.children;
    expect(greyAt(viewer, 0, 0)).to.equal(0);
    mesh.section = [0, 0, 1, 0];
    await viewer.rendered();
    expectNear([greyAt(viewer, 0, 0), greyAt(viewer, 0.5, 0.3)], [255, 128], 5);
    variable.setAttribute('value', '1');
    await viewer.rendered();
    expectNear([greyAt(viewer, 0.8, 0.3), greyAt(viewer, 1.5, 0.75)], [128, 64], 6);
    await sendMouse({ type: 'move', position: pointIn(viewer, ...flatPixel([0.8, 0.3])) });
    await until(() => /T\s*0\.[45]/.test(viewer.shadowRoot.querySelector('[part~=readout]')?.textContent));
    expectNear(mesh.measure().max, [2, 1, 1], 1e-6);
    const exported = await meshlight.parseModel(await (await viewer.toModel('stl')).arrayBuffer());
    expectNear(exported.bounds.max[0], 2, 1e-6);
  });

  it('colours each cell flat, by a formula of components', async () => {
    const S = Array.from({ length: 8 }, (_, cell) => [9, cell % 4, 0, 0]).flat();
    const viewer = await flat(gridUrl({ ...cube(2), cellData: { S } }), 'color-by="S.0 + S.1"');
    const places = [
      [-0.1, -0.1],
      [0.1, -0.9],
      [-0.9, 0.1],
      [0.1, 0.1],
    ];
    expectNear(
      places.map((place) => greyAt(viewer, ...place)),
      [0, 85, 170, 255],
      2,
    );
  });

  it('says when warp-by is no vector', async () => {
    await flat(hotCube(), 'warp-by="2 T"');
    await until(() => warnings.some((text) => /a vector of three is needed/.test(text)));
    warnings.length = 0;
  });
});

describe('a series', () => {
  it('shows the step of the clock’s time, in one colour range, when rendered() resolves', async () => {
    const count = 30;
    const files = Array.from({ length: count }, (_, step) => {
      const grid = { ...cube(1), cellData: { T: [step] } };
      return new File([vtkFile('UnstructuredGrid', '', (array) => gridPiece(array, grid))], `${step}.vtu`);
    });
    files.push(new File([collection(files.map(({ name }, step) => [step ** 2, name]))], 'all.pvd'));
    const viewer = add(
      `<mesh-viewer ${FLAT} paused shading="unlit" colormap="black white" color-by="T"></mesh-viewer>`,
    );
    await viewer.updateComplete;
    viewer.droppable = true;
    await until(() => viewer.shadowRoot.querySelector('input[type=file]'));
    const transfer = new DataTransfer();
    for (const file of files) transfer.items.add(file);
    Object.assign(viewer.shadowRoot.querySelector('input[type=file]'), { files: transfer.files }).dispatchEvent(
      new Event('change'),
    );
    await until(() => viewer.parts.length);
    // The last step lasts from 841 to 898, and then it starts again.
    for (const [time, step] of [
      [22 ** 2, 22],
      [0, 0],
      [8.9, 2],
      [9, 3],
      [890, 29],
      [898 + 49.5, 7],
    ]) {
      viewer.time = time;
      await viewer.rendered();
      expectNear(greyAt(viewer, 0, 0), (255 * step) / (count - 1), 2);
    }
  });

  it('is fetched from beside its .pvd file, and measured as it is warped at each step', async () => {
    const viewer = await show(
      '<mesh-viewer src="/file/demo/models/wave.pvd" paused warp-by="(0, height, 0)"></mesh-viewer>',
    );
    const top = async (time) => ((viewer.time = time), await viewer.rendered(), (await viewer.measure()).max[1]);
    const first = await top(0);
    expect(await top(0.5)).not.to.equal(first);
    expect(await top(2.01)).to.equal(first);
  });
});
