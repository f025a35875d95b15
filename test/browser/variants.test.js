import { splatSpz } from '../../scripts/models/splat-files.js';
import { spy } from './support/gl-spy.js';
import { fileUrl, gltfUrl, SQUARE, unlit, withSecondUv } from './support/gltf.js';
import { FRONT } from './support/maths.js';
import { expect, meshlight, show } from './support/page.js';
import { imageUrl, quarters } from './support/pixels.js';
import { armFile, morphFile } from './support/rigs.js';

const DISPLACE = 'vertex-shader="vec3 displace(vec3 p, vec3 n, vec2 uv) { return p + 0.1 * n * uv.x; }"';
const SHADE = 'fragment-shader="vec4 shade(Surface s) { return vec4(s.albedo * lambert(s), 1.0); }"';

function capture(harmonics, flags) {
  const splat = {
    position: [0, 0, 0],
    scale: [1, 1, 1],
    rotation: [1, 0, 0, 0],
    color: [1, 0, 0],
    opacity: 1,
    harmonics,
  };
  const src = URL.createObjectURL(new Blob([splatSpz([splat]).with(14, flags)]));
  return `<scene-mesh src="${src}"></scene-mesh>`;
}

/** Triangles, lines and points with every stream, and a map. */
const everything = () =>
  gltfUrl({
    meshes: [4, 1, 0].map((mode) => ({
      ...SQUARE,
      NORMAL: [0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1],
      COLOR_0: Array(16).fill(1),
      material: 0,
      mode,
    })),
    materials: [{ ...unlit([1, 1, 1, 1], { alphaMode: 'MASK' }, { index: 0 }), extensions: {} }],
    images: [{ uri: quarters(6, 6) }],
    samplers: [{ magFilter: 9728 }],
    textures: [{ source: 0, sampler: 0 }],
  });

/** Tangents, every layer, a map in each slot that is a switch, and the old glossiness. */
function layered() {
  const map = { index: 0 };
  const extensions = {
    KHR_materials_clearcoat: { clearcoatFactor: 1, clearcoatNormalTexture: map },
    KHR_materials_sheen: { sheenColorFactor: [1, 1, 1] },
    KHR_materials_transmission: { transmissionFactor: 1 },
    KHR_materials_anisotropy: { anisotropyStrength: 1, anisotropyTexture: map },
    KHR_materials_iridescence: { iridescenceFactor: 1 },
    KHR_materials_dispersion: { dispersion: 1 },
    KHR_materials_pbrSpecularGlossiness: { glossinessFactor: 0.5 },
  };
  const four = (values) => Array(4).fill(values).flat();
  return gltfUrl({
    meshes: [{ ...SQUARE, NORMAL: four([0, 0, 1]), TANGENT: four([1, 0, 0, 1]), material: 0 }],
    materials: [{ normalTexture: map, emissiveTexture: map, extensions }],
    images: [{ uri: quarters(2, 2) }],
    textures: [{ source: 0 }],
  });
}

describe('shader variants', () => {
  it('link, with every switch on in some and off in others', async () => {
    const src = everything();
    const masked = '/file/test/fixtures/failing-cases/mtl/map-d/model.obj';
    const tetrahedron = (_, i) =>
      `o n${i}\nv ${i} 0 0\nv ${i}.5 0 0\nv ${i} 1 0\nv ${i} 0 1\nf -4 -2 -3\nf -4 -3 -1\nf -4 -1 -2\nf -3 -2 -1\n`;
    const scattered = fileUrl(Array.from({ length: 130 }, tetrahedron).join(''));
    const twice = (tag) => tag + tag;
    const mesh = (attributes) => `<scene-mesh src="${src}" ${attributes}></scene-mesh>`;
    const particles = (attributes) => `<scene-particles count="3" ${attributes}></scene-particles>`;
    const scenes = [
      mesh(`section="1 0 0 0" show-normals ${DISPLACE} ${SHADE}`) + twice(mesh('edges')),
      ['flat', 'unlit', 'normals', 'uv']
        .map((shading) => `<scene-sphere shading="${shading}"></scene-sphere>`)
        .join(''),
      `<scene-light marker></scene-light><scene-light></scene-light><scene-mesh src="${masked}"></scene-mesh>`,
      `<scene-light hidden></scene-light><scene-mesh src="${fileUrl('v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3')}"></scene-mesh>`,
      `<scene-mesh src="${fileUrl(armFile())}" animation edges></scene-mesh>`,
      '<scene-mesh src="/file/test/fixtures/failing-cases/3mf/gradient-decal.3mf"></scene-mesh>',
      `<scene-mesh src="${fileUrl(morphFile())}" morph="wide: 1"></scene-mesh>`,
      mesh('color-by="x" contours="3"') +
        '<scene-curve of="(t, t, 0)" color-by="t"></scene-curve>' +
        ['size="2"', 'color-by="z"']
          .map((more) => `<scene-scatter src="${fileUrl('x,y,z\n0,0,0')}" ${more}></scene-scatter>`)
          .join('') +
        '<scene-axes range="x: 0..1"><scene-box></scene-box></scene-axes>',
      ...['', 'shadows softness="5"'].map(
        (more) => `<scene-light kind="spot" ${more}></scene-light><scene-sphere></scene-sphere>`,
      ),
      '<scene-light shadows></scene-light><scene-box></scene-box><scene-sphere opacity="0.5"></scene-sphere>',
      `<scene-light shadows></scene-light><scene-light kind="sun" shadows></scene-light>` +
        mesh(`edges section="1 0 0 0" ${DISPLACE} ${SHADE}`) +
        particles(`src="${src}"`),
      `<scene-mesh src="${scattered}" explode="1" edges edge-angle="100" section="0 0 1 0.1"></scene-mesh>`,
      ['mode="max"', 'color-scale="log"', 'mode="slices" opacity="0.5"']
        .map((more) => `<scene-volume of="x" segments="2" ${more}></scene-volume>`)
        .join(''),
      `${capture([], 0)}<scene-axes range="x: 0..0.5">${capture(Array(3).fill([0, 0, 0]), 1)}</scene-axes>`,
      particles('') +
        particles(`texture="${imageUrl(2, 2, (context) => context.fillRect(0, 0, 1, 1))}"`) +
        particles(`size="99" texture="${quarters(2, 2)}"`) +
        particles(`src="${src}" blend="add" ${SHADE}`),
    ];
    for (const tags of scenes)
      await (await show(`<scene-viewer ${FRONT} time="1" paused>${tags}</scene-viewer>`)).pick(100, 100);
    const glass = `<scene-mesh src="${layered()}"></scene-mesh>`;
    await show(`<scene-viewer ${FRONT} ground-shadow skybox environment="${quarters(2, 2)}">${glass}</scene-viewer>`);
    const clear = gltfUrl({
      meshes: [{ ...SQUARE, material: 0 }],
      materials: [
        {
          pbrMetallicRoughness: { roughnessFactor: 0 },
          extensions: { KHR_materials_transmission: { transmissionFactor: 1 } },
        },
      ],
    });
    await show(`<mesh-viewer src="${clear}"></mesh-viewer>`);
    await show('<sphere-viewer skybox ambient-occlusion></sphere-viewer>');
    await Object.assign(await show('<mesh-viewer></mesh-viewer>'), {
      mesh: await withSecondUv(meshlight, src),
    }).rendered();

    expect(spy.programs.filter(({ linked }) => !linked)).to.eql([]);
    // A switch counts as off only in a program whose own text asks about it.
    const asked = spy.programs.map(({ text }) => ({ text, names: text.match(/(?<=#ifn?def |defined\()ML_\w+/g) }));
    const switches = new Set(asked.flatMap(({ names }) => names));
    expect(switches.size).to.be.above(20);
    const statesOf = (name) =>
      new Set(asked.filter(({ names }) => names.includes(name)).map(({ text }) => text.includes(`#define ${name} `)));
    expect([...switches].filter((name) => statesOf(name).size < 2)).to.eql([]);
  });
});
