import { fileUrl } from './support/gltf.js';
import { encode, FLAT, flatPixel } from './support/maths.js';
import { expect, expectNear, meshlight, show, warnings } from './support/page.js';
import { pixelsOf, quarters } from './support/pixels.js';
import { clip, data, gltfText, rectangles, unlitColor } from './support/rigs.js';

const SQUARE = [[-0.25, -0.25, 0.25, 0.25]];

/** Red squares at x = −1 and 1. */
const twoSquares = (animations, more = {}) =>
  gltfText({
    scenes: [{ nodes: [0, 1] }],
    nodes: [-1, 1].map((x) => ({ mesh: 0, translation: [x, 0, 0] })),
    meshes: [{ primitives: [rectangles(SQUARE, { TEXCOORD_0: data('VEC2', Array(4).fill([0.25, 0.25])) })] }],
    materials: [unlitColor(1, 0, 0)],
    extensionsUsed: ['KHR_animation_pointer'],
    animations,
    ...more,
  });

/** A clip of two seconds that takes what the pointer names from one value to another. */
const pointing = (pointer, from, to, interpolation) => ({
  channels: [{ sampler: 0, target: { path: 'pointer', extensions: { KHR_animation_pointer: { pointer } } } }],
  samplers: [
    {
      input: data('SCALAR', [0, 1, 2]),
      output: data(from.length > 1 ? `VEC${from.length}` : 'SCALAR', [from, to, to]),
      interpolation,
    },
  ],
});

const at = (file, time, attributes = 'animation', viewer = '') =>
  show(
    `<scene-viewer ${FLAT} paused time="${time}" ${viewer}><scene-mesh src="${fileUrl(file)}" ${attributes}></scene-mesh></scene-viewer>`,
  );
const colorAt = (viewer, ...point) => pixelsOf(viewer).at(...flatPixel(point));
const [RED, NOTHING] = [
  [255, 0, 0, 255],
  [0, 0, 0, 0],
];

describe('several clips', () => {
  const file = twoSquares([
    clip('Left', [0, 'translation', [0, 2], [-1, 0, 0, -1, 1, 0]]),
    clip('Right; fast', [1, 'translation', [0, 1], [1, 0, 0, 1, -2, 0]]),
    clip('Still', [0, 'scale', [0, 1], [1, 1, 1, 1, 1, 1]]),
  ]);

  it('play at once, each starting again at its own end', async () => {
    const viewer = await at(file, 1.5, 'animation="*"');
    expect([colorAt(viewer, -1, 0.75), colorAt(viewer, 1, -1), colorAt(viewer, 1, 0)]).to.eql([RED, RED, NOTHING]);
    await Object.assign(viewer, { time: 2.5 }).rendered();
    expect([colorAt(viewer, -1, 0.25), colorAt(viewer, 1, -1)]).to.eql([RED, RED]);
  });

  it('are chosen by their names, and one that is unknown leaves the others playing', async () => {
    const listed = await at(file, 1.5, 'animation="Still; Left; Lift"');
    expect([colorAt(listed, -1, 0.75), colorAt(listed, 1, 0)]).to.eql([RED, RED]);
    expect(warnings.join()).to.include('no clip "Lift"');
    expect(colorAt(await at(file, 0.5, 'animation="Right; fast"'), 1, -1)).to.eql(RED);
  });
});

describe('KHR_animation_pointer', () => {
  it('moves a node, and shows one that is hidden at rest', async () => {
    expect(
      colorAt(await at(twoSquares([pointing('/nodes/0/translation', [-1, 0, 0], [-1, 2, 0])]), 0.5), -1, 1),
    ).to.eql(RED);
    const nodes = [
      { mesh: 0, extensions: { KHR_node_visibility: { visible: false } } },
      { mesh: 0, translation: [1, 0, 0] },
    ];
    const file = twoSquares([pointing('/nodes/0/extensions/KHR_node_visibility/visible', [0], [1], 'STEP')], { nodes });
    const seen = [await at(file, 1.5, ''), await at(file, 0.5), await at(file, 1.5)].map((viewer) =>
      colorAt(viewer, 0, 0),
    );
    expect(seen).to.eql([NOTHING, NOTHING, RED]);
    expect(warnings).to.eql([]);
  });

  it('changes a colour, also of an exploded model and in an export', async () => {
    const file = twoSquares([
      pointing('/materials/0/pbrMetallicRoughness/baseColorFactor', [1, 0, 0, 1], [0, 0, 1, 1]),
    ]);
    const viewer = await at(file, 0.5, 'animation explode="0.1"');
    expectNear(colorAt(viewer, 1.1, 0), [encode(0.5), 0, encode(0.5)], 1);
    const { materials } = await meshlight.parseModel(await (await viewer.toModel('glb')).arrayBuffer());
    expectNear(materials[0].color, [encode(0.5) / 255, 0, encode(0.5) / 255], 0.01);
  });

  it('slides a texture, and changes emission and a light', async () => {
    const texture = { index: 0, extensions: { KHR_texture_transform: { offset: [0, 0.5] } } };
    const sliding = twoSquares(
      [
        pointing(
          '/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/offset',
          [0, 0],
          [0.5, 0],
        ),
      ],
      {
        materials: [{ ...unlitColor(1, 1, 1), pbrMetallicRoughness: { baseColorTexture: texture } }],
        images: [{ uri: quarters(16, 16) }],
        textures: [{ source: 0 }],
      },
    );
    expect(colorAt(await at(sliding, 1.5), 1, 0)).to.eql([0, 255, 0, 255]);

    const DARK = 'ambient="0" light-intensity="0" tone-mapping="none"';
    const matte = {
      pbrMetallicRoughness: { metallicFactor: 0 },
      extensions: { KHR_materials_specular: { specularFactor: 0 } },
    };
    const glowing = twoSquares([pointing('/materials/0/emissiveFactor', [0, 0, 0], [0, 1, 0])], { materials: [matte] });
    expectNear(colorAt(await at(glowing, 0.25, 'animation', DARK), 1, 0), [0, encode(0.25), 0], 1);
    const brightening = twoSquares([pointing('/extensions/KHR_lights_punctual/lights/0/intensity', [0], [Math.PI])], {
      materials: [matte],
      nodes: [{ mesh: 0 }, { extensions: { KHR_lights_punctual: { light: 0 } } }],
      extensions: { KHR_lights_punctual: { lights: [{ type: 'directional' }] } },
    });
    expectNear(colorAt(await at(brightening, 0.5, 'animation', DARK), 0, 0), Array(3).fill(encode(0.5)), 1);
  });

  it('names a property that it cannot follow', async () => {
    await at(twoSquares([pointing('/materials/0/extras/heat', [0], [1])]), 0);
    expect(warnings.join()).to.include('without the animation of "/materials/0/extras/heat"');
  });
});
