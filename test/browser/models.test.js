import { counted, spy } from './support/gl-spy.js';
import { CUBE, fileUrl, gltfUrl, SQUARE, unlit, withSecondUv } from './support/gltf.js';
import { encode, FLAT, flatPixel, FRONT, pixelOf } from './support/maths.js';
import { expect, expectNear, meshlight, show, sleep } from './support/page.js';
import { difference, imageUrl, pixelsOf, quarters } from './support/pixels.js';

const [RED, GREEN, BLUE, YELLOW, NOTHING] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [255, 255, 0, 255],
  [0, 0, 0, 0],
];
const BACK = FLAT.replace('0 0 2', '0 0 -2');

const scene = (src, attributes = '', camera = FLAT) =>
  show(`<scene-viewer ${camera}><scene-mesh src="${src}" ${attributes}></scene-mesh></scene-viewer>`);
const colorAt = (viewer, ...point) => pixelsOf(viewer).at(...flatPixel(point));
const pickAt = (viewer, ...point) => viewer.pick(...flatPixel(point));

/** Red cubes of side 1: one to the left, and one mirrored to the right, both in a turned parent. */
const cubes = (meshes = [{ ...CUBE, material: 0 }]) =>
  gltfUrl({
    meshes,
    materials: [unlit([1, 0, 0, 1])],
    nodes: [
      { name: 'Pair', children: [1, 2, 3], rotation: [0, 0, 1, 0] },
      { name: 'Left', mesh: 0, translation: [1, 0, 0], scale: [0.5, 0.5, 0.5] },
      { name: 'Right', mesh: 1 % meshes.length, translation: [-1, 0, 0], scale: [-0.5, 0.5, 0.5] },
      { name: 'Top', mesh: 2 % meshes.length, translation: [0, -1.25, 0], scale: [0.25, 0.5, 0.5] },
    ],
  });

describe('a model’s tree', () => {
  it('is shown from parseModel as it is from its URL, with its parts', async () => {
    const src = '/file/demo/models/lamp.glb';
    const [fromUrl, fromCode] = [
      await show(`<mesh-viewer src="${src}"></mesh-viewer>`),
      await show('<mesh-viewer></mesh-viewer>'),
    ];
    const model = (fromCode.mesh = await meshlight.parseModel(await (await fetch(src)).arrayBuffer()));
    await fromCode.rendered();
    expect(fromCode.mesh).to.equal(model);
    expect(fromCode.parts.map(({ path }) => path)).to.eql(fromUrl.parts.map(({ path }) => path));
    expectNear(fromCode.measure().area, fromUrl.measure().area, 1e-4);
    expect(pixelsOf(fromCode).ink().area).to.be.above(500);
    expect(() => (fromCode.mesh = {})).to.throw(/takes a Mesh, a Model/);
  });

  it('uploads a mesh on 400 nodes once, and draws it once', async () => {
    const { positions, indices } = meshlight.uvSphere({ segments: 32, rings: 32 });
    const nodes = Array.from({ length: 400 }, (_, i) => ({
      name: `Ball ${i}`,
      mesh: 0,
      translation: [(i % 20) / 5 - 1.9, Math.floor(i / 20) / 5 - 1.9, 0],
      scale: [0.08, 0.08, 0.08],
    }));
    const before = spy.bytes;
    const viewer = await scene(gltfUrl({ meshes: [{ POSITION: positions, NORMAL: positions, indices }], nodes }));
    expect(spy.bytes - before).to.be.within(positions.byteLength, 100_000);
    expect(viewer.stats).to.include({ drawCalls: 1, triangles: (400 * indices.length) / 3 });
    expectNear(pixelsOf(viewer).ink().area, 400 * Math.PI * 16, 900);
    expect((await pickAt(viewer, -1.3, -1.5)).part).to.equal('Ball 43');
  });

  it('draws an OBJ of 5,000 groups at once, and still tells them apart', async () => {
    const groups = Array.from({ length: 5000 }, (_, i) => {
      const [x, y] = [(i % 100) / 25 - 2, Math.floor(i / 100) / 12.5 - 2];
      return `g cell${i}\nv ${x} ${y} 0\nv ${x + 0.04} ${y} 0\nv ${x} ${y + 0.08} 0\nf -3 -2 -1`;
    });
    const viewer = await scene(fileUrl(groups.join('\n')));
    const mesh = viewer.firstElementChild;
    expect([viewer.stats.drawCalls, mesh.parts.length]).to.eql([1, 5000]);
    expect((await pickAt(viewer, 0.41, 0.42)).part).to.equal('cell3060');
    mesh.opacity = 0.5;
    await viewer.rendered();
    expect(viewer.stats.drawCalls).to.equal(2);
  });

  it('lists its parts, and is picked in its own units whatever moves it', async () => {
    const viewer = await scene(cubes(), 'up="z" rotation="90 0 0" scale="0.5" position="0 -1 0"');
    const { parts } = viewer.firstElementChild;
    expect(parts.map(({ path, triangles }) => `${path} ${triangles}`)).to.eql([
      'Pair/Left 12',
      'Pair/Right 12',
      'Pair/Top 12',
    ]);
    expectNear([...parts[1].min, ...parts[1].max], [0.5, -0.5, -0.5, 1.5, 0.5, 0.5], 1e-6);
    const hit = await pickAt(viewer, 0.6, -0.9);
    expect(hit.part).to.equal('Right');
    expectNear(hit.modelPosition, [1.2, 0.2, 0.5], 0.005);
  });

  const settings = {
    plain: '',
    edges: 'edges line-color="blue"',
    wireframe: 'wireframe',
    normals: 'show-normals',
    section: 'section="0.1 0 1 0.1"',
    displace: 'vertex-shader="vec3 displace(vec3 p, vec3 n, vec2 uv) { return p + vec3(0, 0.3 * p.x, 0); }"',
    shade: 'fragment-shader="vec4 shade(Surface s) { return vec4(abs(s.position), 1); }"',
  };
  for (const [name, attributes] of Object.entries(settings)) {
    it(`looks the same instanced as with a mesh for each node: ${name}`, async () => {
      const all = `${attributes} rotation="20 30 0"`;
      const [instanced, apart] = [
        await scene(cubes(), all),
        await scene(cubes(Array(3).fill({ ...CUBE, material: 0 })), all),
      ];
      expect(pixelsOf(apart).ink().area).to.be.above(1000);
      expect(difference(pixelsOf(instanced), pixelsOf(apart), 2)).to.be.below(0.001);
      expect((await pickAt(instanced, -1, -0.1)).part).to.equal('Left');
    });
  }

  it('is one body of mesh particles', async () => {
    const viewer = await show(
      `<particle-viewer ${FLAT} src="${cubes()}" count="1" speed="0" gravity="0 0 0" size="4" time="1" paused></particle-viewer>`,
    );
    // Bounds of 3 × 2.25 × 1, fitted to a diagonal of 4.
    const { area, left, right } = pixelsOf(viewer).ink();
    const scale = 200 / Math.hypot(3, 2.25, 1);
    expectNear([area / scale ** 2, (right - left) / scale], [2.5, 3], 0.06);
  });
});

describe('a model’s materials', () => {
  const panes = (materials, more) =>
    gltfUrl({
      meshes: materials.map((_, material) => ({ ...SQUARE, material })),
      materials,
      nodes: materials.map((_, mesh) => ({ mesh, translation: [0, 0, 0.5 - mesh] })),
      ...more,
    });
  const glass = { alphaMode: 'BLEND', doubleSided: true };

  it('blend from back to front, from either side', async () => {
    const src = panes([unlit([1, 0, 0, 0.5], glass), unlit([0, 0, 1, 0.5], glass)]);
    expectNear(colorAt(await scene(src), 0, 0.5), [170, 0, 85, 191], 2);
    expectNear(colorAt(await scene(src, '', BACK), 0, 0.5), [85, 0, 170, 191], 2);
  });

  it('are sorted within one part, and between the parts of one material', async () => {
    const pane = (z, color) => [-2, 2, 0].map((x) => `v ${x} ${x ? -1 : 3} ${z} ${color}\n`).join('') + 'f -3 -2 -1\n';
    const groups = fileUrl(`g near\n${pane(0.5, '1 0 0')}g far\n${pane(-0.5, '0 0 1')}`);
    expectNear(colorAt(await scene(groups, 'opacity="0.5" shading="unlit"'), 0, 0), [170, 0, 85, 191], 2);

    const far = { ...SQUARE, POSITION: SQUARE.POSITION.map((value, i) => (i % 3 === 2 ? -1 : value)), material: 1 };
    const materials = [unlit([1, 0, 0, 0.5], glass), unlit([0, 0, 1, 0.5], glass)];
    const onePart = gltfUrl({ meshes: [[{ ...SQUARE, material: 0 }, far]], materials });
    expectNear(colorAt(await scene(onePart), 0, 0.5), [170, 0, 85, 191], 2);
  });

  it('hide nothing where a texture is see-through, and all where it is solid', async () => {
    const uri = imageUrl(16, 16, (context) => {
      context.fillStyle = 'rgb(255 0 0 / 0.5)';
      context.fillRect(0, 0, 16, 16);
      context.fillStyle = 'red';
      context.fillRect(8, 0, 8, 16);
    });
    // The large pane's middle is the farther one, though it stands in front.
    const src = panes([unlit([1, 1, 1, 1], glass, { index: 0 }), unlit([0, 0, 1, 0.5], glass)], {
      images: [{ uri }],
      textures: [{ source: 0 }],
      nodes: [
        {
          mesh: 0,
          translation: [0, -3, -1.5],
          rotation: [Math.sin(Math.PI / 8), 0, 0, Math.cos(Math.PI / 8)],
          scale: [1, 6, 1],
        },
        { mesh: 1 },
      ],
    });
    const viewer = await scene(src);
    expectNear(colorAt(viewer, -0.5, 0)[3], 191, 2);
    expect(colorAt(viewer, 0.5, 0)).to.eql(RED);
  });

  it('show one side where the file says so, whoever mirrors them', async () => {
    const nodes = [
      { mesh: 0, translation: [-1, 0, 0], scale: [0.5, 1, 1] },
      { mesh: 0, translation: [1, 0, 0], scale: [-0.5, 1, 1] },
    ];
    const src = panes([unlit([1, 0, 0, 1])], { nodes });
    const both = (viewer) => [colorAt(viewer, -1, 0), colorAt(viewer, 1, 0)];
    for (const scale of ['1', '-1 1 1']) {
      expect(both(await scene(src, `scale="${scale}"`))).to.eql([RED, RED]);
      const behind = await scene(src, `scale="${scale}"`, BACK);
      expect([...both(behind), await pickAt(behind, 1, 0)]).to.eql([NOTHING, NOTHING, null]);
    }
  });

  it('show the inside of a cut model', async () => {
    const open = { ...CUBE, indices: CUBE.indices.slice(0, 30), material: 0 };
    const viewer = await scene(gltfUrl({ meshes: [open], materials: [unlit([1, 0, 0, 1])] }), 'section="0 0 1 0"');
    expectNear(colorAt(viewer, 0, 0), [255 * 0.6, 0, 0, 255], 1);
    expectNear((await pickAt(viewer, 0, 0)).position[2], -1, 0.001);
  });

  const textured = (uri, sampler, streams, info = {}) =>
    gltfUrl({
      meshes: [{ ...SQUARE, ...streams, material: 0 }],
      materials: [unlit([1, 1, 1, 1], {}, { index: 0, ...info })],
      images: [{ uri }],
      samplers: [sampler],
      textures: [{ source: 0, sampler: 0 }],
    });

  it('repeat and mirror a sharp texture of any size', async () => {
    const TEXCOORD_0 = SQUARE.TEXCOORD_0.map((value) => value * 2);
    const viewer = await scene(textured(quarters(6, 6), { magFilter: 9728, wrapT: 33648 }, { TEXCOORD_0 }));
    const places = [-0.52, -0.48, 0.48, 0.52];
    expect(places.map((x) => colorAt(viewer, x, 0.75))).to.eql([RED, GREEN, RED, GREEN]);
    expect(places.map((y) => colorAt(viewer, 0.75, y))).to.eql([GREEN, YELLOW, YELLOW, GREEN]);
  });

  it('read the texture coordinates that their map names', async () => {
    const TEXCOORD_1 = SQUARE.TEXCOORD_0.map((value) => 1 - value);
    expect(colorAt(await scene(textured(quarters(8, 8), {}, { TEXCOORD_1 }, { texCoord: 1 })), 0.5, 0.5)).to.eql(BLUE);
  });

  it('read a map with a second set of coordinates', async () => {
    const viewer = await show(`<scene-viewer ${FLAT}><scene-mesh></scene-mesh></scene-viewer>`);
    viewer.firstElementChild.mesh = await withSecondUv(meshlight, textured(quarters(8, 8), {}));
    await viewer.rendered();
    expect(colorAt(viewer, 0.5, 0.5)).to.eql(BLUE);
  });

  it('shrink a texture with the file’s filter', async () => {
    const stripes = imageUrl(1024, 1, (context) => {
      context.fillRect(0, 0, 1024, 1);
      context.fillStyle = 'red';
      for (let x = 0; x < 1024; x += 2) context.fillRect(x, 0, 1, 1);
    });
    const reds = async (minFilter) => {
      const picture = pixelsOf(await scene(textured(stripes, { minFilter })));
      return Array.from({ length: 90 }, (_, x) => picture.at(55 + x, 100)[0]);
    };
    expect([...new Set(await reds(9728))]).to.have.members([0, 255]);
    expectNear(await reds(9987), Array(90).fill(encode(0.5)), 2);
  });
});

describe('picking', () => {
  async function withMesh(arrays, attributes = '') {
    const viewer = await show(
      `<scene-viewer ${FRONT}><scene-mesh ${attributes}></scene-mesh><scene-plane rotation="90 0 0" position="0 0 -2" width="9" depth="9"></scene-plane></scene-viewer>`,
    );
    viewer.firstElementChild.mesh = meshlight.Mesh.from(arrays);
    return async (point, dx, dy) => {
      const [x, y] = pixelOf(point, { width: 200, height: 200 });
      const { element, position } = await viewer.pick(x + dx, y + dy);
      return element === viewer.firstElementChild ? position : null;
    };
  }

  it('finds a line from a few pixels away, and gives a point on it', async () => {
    const pick = await withMesh({ positions: [-1, 0, -1, 1, 0, 1], mode: 'lines' });
    expectNear(await pick([0.5, 0, 0.5], 0, 3), [0.5, 0, 0.5], 0.005);
    expect(await pick([0.5, 0, 0.5], 0, 7)).to.equal(null);
  });

  it('finds a point likewise, and the one right under the pointer before a nearer one beside it', async () => {
    const pick = await withMesh({ positions: [0, 0, 0, 0.045, 0, 0.5], mode: 'points' }, 'point-size="3"');
    expectNear(await pick([0, 0, 0], -3, 0), [0, 0, 0], 0.001);
    expectNear(await pick([0, 0, 0], 0, 0), [0, 0, 0], 0.001);
    expect(await pick([0, 0, 0], -7, 0)).to.equal(null);
  });

  it('finds a large point by its rim', async () => {
    const pick = await withMesh({ positions: [0, 0, 0], mode: 'points' }, 'point-size="40"');
    expectNear(await pick([0, 0, 0], 0, 18), [0, 0, 0], 0.001);
  });

  it('and labels cost the picture none of its buffers or programs', async () => {
    const spheres = Array.from({ length: 30 }, (_, i) => `<scene-sphere segments="${3 + i}" edges></scene-sphere>`);
    const viewer = await show(`<scene-viewer>${spheres.join('')}<scene-label>A</scene-label></scene-viewer>`);
    await sleep(200);
    expect(await viewer.pick(100, 100)).to.not.equal(null);
    const { uploads, draws } = await counted(() => Object.assign(viewer, { fov: 40 }).rendered());
    expect([uploads, draws >= 60]).to.eql([0, true]);
  });
});
