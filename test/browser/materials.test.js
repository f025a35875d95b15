import { shownNeutral, thinFilm, underLights } from './support/brdf.js';
import { gltfUrl, SQUARE } from './support/gltf.js';
import {
  decode,
  encode,
  expectRayTraced,
  EYE,
  FLAT,
  flatPixel,
  FRONT,
  hitEllipsoid,
  lambert,
} from './support/maths.js';
import { minus, unit } from './support/maths.js';
import { expect, expectNear, meshlight, show, warnings } from './support/page.js';
import { imageUrl, pixelsOf, quarters } from './support/pixels.js';

const LIGHTS = [
  { at: [3, 2, 4], intensity: 220 },
  { at: [-4, -1, 0.5], intensity: 120 },
];
const LIGHT_TAGS = LIGHTS.map(
  ({ at, intensity }) => `<scene-light position="${at.join(' ')}" intensity="${intensity}"></scene-light>`,
).join('');
const SMALL = 'style="width: 100px; height: 100px"';

const lit = async (tags, camera = FRONT) =>
  pixelsOf(await show(`<scene-viewer ${camera} ambient="0">${LIGHT_TAGS}${tags}</scene-viewer>`));
const solid = (css) => imageUrl(2, 2, (context) => Object.assign(context, { fillStyle: css }).fillRect(0, 0, 2, 2));
const four = (values) => Array(4).fill(values).flat();
const WALL = { ...SQUARE, NORMAL: four([0, 0, 1]), material: 0 };

/** A <scene-mesh> of one material, whose textures are the images in order. */
function meshTag(mesh, material, images = [], attributes = '') {
  const textures = images.map((_, source) => ({ source }));
  const src = gltfUrl({ meshes: [mesh], materials: [material], images: images.map((uri) => ({ uri })), textures });
  return `<scene-mesh src="${src}" ${attributes}></scene-mesh>`;
}

function ball() {
  const { positions, indices } = meshlight.uvSphere({ segments: 96, rings: 64 });
  return { POSITION: positions, NORMAL: positions, indices, material: 0 };
}

const khr = (extensions) => ({
  extensions: Object.fromEntries(Object.entries(extensions).map(([name, value]) => [`KHR_materials_${name}`, value])),
});
const pbr = ({ color, metalness, roughness }, more) => ({
  pbrMetallicRoughness: {
    baseColorFactor: [...color, 1],
    metallicFactor: metalness,
    roughnessFactor: roughness,
    ...more,
  },
});

/** Checks the middle of a wall seen head on. */
function expectWall(picture, material, normal = [0, 0, 1], tolerance = 2) {
  const light = underLights(material, { position: [0, 0, 0], normal: unit(normal) }, [0, 0, 1], LIGHTS);
  expectNear(picture.at(), shownNeutral(light), tolerance);
}

const RED = { color: [0.7, 0.1, 0.05], metalness: 0, roughness: 0.45 };

describe('physical materials under lights', () => {
  const CASES = {
    paint: [RED],
    gold: [{ color: [1, 0.77, 0.34], metalness: 1, roughness: 0.35 }],
    'a rough half-metal that glows': [
      { color: [0.3, 0.6, 0.8], metalness: 0.5, roughness: 1, emissive: [0.2, 0, 0.05] },
      { emissiveFactor: [0.1, 0, 0.025], ...khr({ emissive_strength: { emissiveStrength: 2 } }) },
    ],
    'ior and specular': [
      { ...RED, ior: 2.2, specular: 0.7, specularColor: [0.2, 1, 0.6] },
      khr({ ior: { ior: 2.2 }, specular: { specularFactor: 0.7, specularColorFactor: [0.2, 1, 0.6] } }),
    ],
    clearcoat: [
      { ...RED, clearcoat: 0.9, clearcoatRoughness: 0.25, emissive: [0, 0.3, 0] },
      { emissiveFactor: [0, 0.3, 0], ...khr({ clearcoat: { clearcoatFactor: 0.9, clearcoatRoughnessFactor: 0.25 } }) },
    ],
    sheen: [
      { ...RED, sheen: [0.3, 0.5, 0.9], sheenRoughness: 0.6 },
      khr({ sheen: { sheenColorFactor: [0.3, 0.5, 0.9], sheenRoughnessFactor: 0.6 } }),
    ],
    'specular and glossiness': [
      { ...RED, ior: 0, specularColor: [0.1, 0.3, 0.2] },
      khr({
        pbrSpecularGlossiness: {
          diffuseFactor: [...RED.color, 1],
          specularFactor: [0.1, 0.3, 0.2],
          glossinessFactor: 0.55,
        },
      }),
    ],
  };
  const expectBall = (picture, material) =>
    expectRayTraced(picture, hitEllipsoid, (hit) =>
      shownNeutral(underLights(material, hit, unit(minus(EYE, hit.position)), LIGHTS)),
    );

  for (const [name, [material, more]] of Object.entries(CASES)) {
    it(`follow the specification: ${name}`, async () => {
      expectBall(await lit(meshTag(ball(), { ...pbr(material), ...more }), `${FRONT} ${SMALL}`), material);
    });
  }

  it('come from a tag, whose values replace the factors and the maps of a file', async () => {
    const tag = 'color="#c86432" metalness="0.8" roughness="0.4" emissive="#004000"';
    const material = {
      color: [200, 100, 50].map(decode),
      metalness: 0.8,
      roughness: 0.4,
      emissive: [0, decode(64), 0],
    };
    expectBall(
      await lit(`<scene-sphere segments="96" rings="64" ${tag}></scene-sphere>`, `${FRONT} ${SMALL}`),
      material,
    );
    const file = { ...pbr(RED, { metallicRoughnessTexture: { index: 0 } }), emissiveTexture: { index: 0 } };
    expectWall(await lit(meshTag(WALL, file, [solid('#222')], tag), FLAT), material);
  });

  it('give way to the Lambert formula under shading="lambert" and under a shade hook', async () => {
    const file = { ...pbr({ ...RED, metalness: 1 }), emissiveFactor: [1, 1, 1], normalTexture: { index: 0 } };
    const expected = lambert({ position: [0, 0, 0], normal: [0, 0, 1] }, RED.color.map(encode), LIGHTS, 0);
    const hook = 'fragment-shader="vec4 shade(Surface s) { return vec4(s.albedo * lambert(s), 1.0); }"';
    for (const attribute of ['shading="lambert"', hook])
      expectNear((await lit(meshTag(WALL, file, [solid('#f88')], attribute), FLAT)).at(), expected, 1.5);
  });

  it('come from an MTL file that has Pr or Pm, and from no other', async () => {
    const obj = async (statements) => {
      const mtl = new TextEncoder().encode(`newmtl a\nKd 0.8 0.4 0.2\nKe 0 0.4 0\n${statements}`);
      const text = 'mtllib a.mtl\nusemtl a\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3';
      const viewer = await show(
        `<scene-viewer ${FLAT} ambient="0">${LIGHT_TAGS}<scene-mesh></scene-mesh></scene-viewer>`,
      );
      viewer.lastChild.mesh = await meshlight.parseMesh(new TextEncoder().encode(text), { readFile: () => mtl });
      await viewer.rendered();
      return pixelsOf(viewer);
    };
    const bytes = [204, 102, 51];
    expectWall(await obj('Pm 1\nPr 0.6'), {
      color: bytes.map(decode),
      metalness: 1,
      roughness: 0.6,
      emissive: [0, decode(102), 0],
    });
    expectNear((await obj('')).at(), lambert({ position: [0, 0, 0], normal: [0, 0, 1] }, bytes, LIGHTS, 0), 1.5);
  });
});

describe('the maps of a physical material', () => {
  const TILT = [0.6, 0.2, 0.77];
  const tilted = () => solid(`rgb(${TILT.map((value) => Math.round(127.5 + 127.5 * value))})`);

  it('each give their own channel, in their own colour space', async () => {
    const [first, second] = [{ index: 0 }, { index: 1 }];
    const file = {
      ...pbr(
        { color: [1, 1, 1], metalness: 1, roughness: 1 },
        { baseColorTexture: first, metallicRoughnessTexture: second },
      ),
      emissiveFactor: [0.5, 0.5, 0.5],
      emissiveTexture: second,
      ...khr({
        specular: { specularColorTexture: first },
        clearcoat: {
          clearcoatFactor: 1,
          clearcoatTexture: second,
          clearcoatRoughnessFactor: 1,
          clearcoatRoughnessTexture: first,
        },
        sheen: { sheenColorFactor: [1, 1, 1], sheenColorTexture: second, sheenRoughnessFactor: 0.8 },
      }),
    };
    const [a, b] = [
      [200, 140, 60],
      [230, 150, 70],
    ];
    expectWall(await lit(meshTag(WALL, file, [solid(`rgb(${a})`), solid(`rgb(${b})`)]), FLAT), {
      ...{ color: a.map(decode), specularColor: a.map(decode), metalness: b[2] / 255, roughness: b[1] / 255 },
      ...{ emissive: b.map((byte) => decode(byte) / 2), clearcoat: b[0] / 255, clearcoatRoughness: a[1] / 255 },
      ...{ sheen: b.map(decode), sheenRoughness: 0.8 },
    });
  });

  it('bend the normal by given or derived tangents, however the map lies', async () => {
    const [x, y, z] = TILT;
    const turned = { extensions: { KHR_texture_transform: { rotation: Math.PI / 2 } } };
    const cases = [
      [WALL, {}, '', [x, y, z]],
      [WALL, { scale: 0.5 }, '', [x / 2, y / 2, z]],
      [WALL, {}, 'scale="-1 1 1"', [-x, y, z]],
      [WALL, {}, 'rotation="0 180 0"', [x, -y, z]],
      [WALL, turned, '', [y, -x, z]],
      [{ ...WALL, TANGENT: four([0, 1, 0, 1]) }, {}, '', [-y, x, z]],
      [{ ...WALL, TANGENT: four([0, 1, 0, -1]) }, {}, '', [y, x, z]],
    ];
    for (const [mesh, info, attributes, normal] of cases) {
      const file = { ...pbr(RED), doubleSided: true, normalTexture: { index: 0, ...info } };
      expectWall(await lit(meshTag(mesh, file, [tilted()], attributes), FLAT), RED, normal, 3);
    }
  });

  it('bend and light up a Lambert surface too, when its tag gives them', async () => {
    const tag = `<scene-plane rotation="90 0 0" color="white" emissive="#500" normal-map="${tilted()}"></scene-plane>`;
    const [red, ...rest] = lambert({ position: [0, 0, 0], normal: unit(TILT) }, [255, 255, 255], LIGHTS, 0);
    expectNear((await lit(tag, FLAT)).at(), [encode(decode(red) + decode(0x55)), ...rest], 2);
  });

  const wall = async (...mesh) =>
    pixelsOf(
      await show(
        `<scene-viewer ${FLAT} ambient="1" light-intensity="0" tone-mapping="none">${meshTag(...mesh)}</scene-viewer>`,
      ),
    );
  const MATTE = {
    ...pbr({ color: [1, 1, 1], metalness: 0, roughness: 1 }),
    ...khr({ specular: { specularFactor: 0 } }),
  };

  it('each have their own coordinates, and occlusion dims only the light from all round', async () => {
    const mesh = { ...WALL, TEXCOORD_1: SQUARE.TEXCOORD_0.map((value) => 1 - value) };
    const shifted = { index: 0, extensions: { KHR_texture_transform: { offset: [0.5, 0] } } };
    const file = { ...MATTE, emissiveFactor: [0, 0.1, 0], emissiveTexture: shifted };
    file.occlusionTexture = { index: 0, texCoord: 1, strength: 0.75 };
    const picture = await wall(mesh, file, [quarters(16, 16)]);
    // Upper right: emission reads red, and occlusion blue. Lower left: yellow, and green. Upper left: green, and yellow.
    expectNear(picture.at(...flatPixel([0.5, 0.5])), [0.25, 0.25, 0.25].map(encode), 1.5);
    expectNear(picture.at(...flatPixel([-0.5, -0.5])), [0.25, 0.35, 0.25].map(encode), 1.5);
    expectNear(picture.at(...flatPixel([-0.5, 0.5])), [255, 255, 255], 1.5);
    const occluded = { ...pbr(RED), occlusionTexture: { index: 0 } };
    expectWall(await lit(meshTag(WALL, occluded, [solid('#000')]), FLAT), RED);
  });

  it('are filtered in linear light, when they are magnified and when they are reduced', async () => {
    const stripes = (side) =>
      imageUrl(side, side, (context) => {
        context.fillRect(0, 0, side, side);
        context.fillStyle = '#fff';
        for (let x = 0; x < side; x += 2) context.fillRect(x, 0, 1, side);
      });
    const file = structuredClone(MATTE);
    file.pbrMetallicRoughness.baseColorTexture = { index: 0 };
    for (const side of [2, 512])
      expectNear((await wall(WALL, file, [stripes(side)])).at(), [0.5, 0.5, 0.5].map(encode), 3);
    expectNear((await wall(WALL, file, [stripes(512)], 'shading="lambert"')).at(), [0.5, 0.5, 0.5].map(encode), 3);
  });

  it('leave a surface dark when its emissive map cannot be read', async () => {
    const file = { ...pbr(RED), emissiveFactor: [1, 1, 1], emissiveTexture: { index: 0 } };
    expectWall(await lit(meshTag(WALL, file, ['data:image/png;base64,AAAA']), FLAT), RED);
    expect(warnings.join()).to.include('image 0');
  });
});

describe('brushed and coated surfaces', () => {
  it('stretch a highlight along the grain, by given or derived tangents and by a map', async () => {
    const metal = { color: [0.9, 0.9, 0.9], metalness: 1, roughness: 0.4 };
    const grain = [Math.cos(0.6), Math.sin(0.6), 0];
    const turned = { anisotropyStrength: 0.7, anisotropyRotation: 0.6 };
    const mapped = { anisotropyStrength: 1, anisotropyRotation: 0.6 - Math.PI / 2, anisotropyTexture: { index: 0 } };
    const cases = [
      [WALL, turned],
      [{ ...WALL, TANGENT: four([1, 0, 0, 1]) }, turned],
      [WALL, mapped],
    ];
    for (const [mesh, anisotropy] of cases) {
      const tag = meshTag(mesh, { ...pbr(metal), ...khr({ anisotropy }) }, [solid('rgb(128 255 178)')]);
      expectWall(await lit(tag), { ...metal, anisotropy: 0.7, grain }, undefined, 3);
    }
  });

  it('reflect the colours of a thin film', async () => {
    const black = pbr({ color: [0, 0, 0], metalness: 0, roughness: 0 });
    for (const thickness of [150, 250, 400]) {
      const iridescence = { iridescenceFactor: 1, iridescenceIor: 2, iridescenceThicknessMaximum: thickness };
      const tag = meshTag(WALL, { ...black, ...khr({ iridescence }) });
      const viewer = await show(
        `<scene-viewer ${FLAT} ambient="1" light-intensity="0" tone-mapping="none">${tag}</scene-viewer>`,
      );
      expectNear(pixelsOf(viewer).at().slice(0, 3).map(decode), thinFilm(2, 1.5, thickness), 0.03);
    }
  });
});

describe('glass', () => {
  const CLEAR = pbr({ color: [1, 0.5, 1], metalness: 0, roughness: 0 });
  const pane = (more, attributes) =>
    meshTag(WALL, { ...CLEAR, ...khr({ transmission: { transmissionFactor: 1 }, ...more }) }, [], attributes);
  const behind = '<scene-box size="2 4 0.1" position="1 0 -1.5" color="#ccc" shading="unlit"></scene-box>';
  const dark = async (tags) =>
    pixelsOf(await show(`<scene-viewer ${FLAT} ambient="0" light-intensity="0">${tags}</scene-viewer>`));

  it('tints what lies behind it, and lets the page through where nothing does', async () => {
    const picture = await dark(pane() + behind);
    expectNear(
      picture.at(...flatPixel([0.5, 0])),
      [...[1, 0.5, 1].map((tint) => encode(0.96 * tint * decode(204))), 255],
      2,
    );
    const [red, green, , alpha] = picture.at(...flatPixel([-0.5, 0]));
    const overWhite = [red, green].map((value) => (value * alpha) / 255 + 255 - alpha);
    expectNear(overWhite, [0.96, 0.48].map(encode), 2);
    expect(alpha).to.be.below(80);
  });

  it('absorbs and refracts as a volume', async () => {
    const volume = { thicknessFactor: 0.5, attenuationDistance: 0.25, attenuationColor: [0.5, 1, 1] };
    const absorbed = await dark(pane({ volume }) + behind);
    expectNear(absorbed.at(...flatPixel([0.5, 0]))[0], encode(0.96 * 0.25 * decode(204)), 2);
    // Snell's law at 45° moves the edge of the box by the thickness times the sine of the bend.
    const bend = Math.PI / 4 - Math.asin(Math.SQRT1_2 / 1.5);
    const turned = await dark(pane({ volume: { thicknessFactor: 1 } }, 'rotation="0 45 0"') + behind);
    const edge = [...Array(60).keys()].find((step) => turned.at(70 + step, 100)[3] === 255) + 70;
    expectNear(edge, flatPixel([Math.sin(bend), 0])[0], 1.5);
  });

  it('absorbs in each copy of a mesh by that copy’s own thickness', async () => {
    const volume = { thicknessFactor: 1, attenuationDistance: 0.25, attenuationColor: [0.5, 1, 1] };
    const src = gltfUrl({
      meshes: [{ ...SQUARE, material: 0 }],
      materials: [{ ...CLEAR, ...khr({ transmission: { transmissionFactor: 1 }, volume }) }],
      nodes: [0.25, 0.5].map((size, copy) => ({
        mesh: 0,
        scale: [size, size, size],
        translation: [1, 2 * copy - 1, 0],
      })),
    });
    const picture = await dark(`<scene-mesh src="${src}"></scene-mesh>${behind}`);
    expectNear(
      [-1, 1].map((y) => picture.at(...flatPixel([1, y]))[0]),
      [0.5, 0.25].map((left) => encode(0.96 * left * decode(204))),
      2,
    );
  });

  it('bends blue more than red, by its dispersion', async () => {
    const prism = pane({ volume: { thicknessFactor: 1 }, dispersion: { dispersion: 20 } }, 'rotation="0 45 0"');
    const picture = await dark(
      `${prism}${behind}<scene-box size="4 4 0.1" position="0 0 -1.7" color="black" shading="unlit"></scene-box>`,
    );
    for (const [channel, ior] of [
      [0, 1.25],
      [1, 1.5],
      [2, 1.75],
    ]) {
      const edge = [...Array(60).keys()].find((step) => picture.at(70 + step, 100)[channel] > 100) + 70;
      expectNear(edge, flatPixel([Math.sin(Math.PI / 4 - Math.asin(Math.SQRT1_2 / ior)), 0])[0], 1.5);
    }
  });

  it('blurs when it is rough', async () => {
    const frosted = await dark(pane({}, 'roughness="0.6"') + behind);
    const [far, near, inside] = [-0.9, -0.05, 0.9].map((x) => frosted.at(...flatPixel([x, 0]))[3]);
    expect(near).to.be.within(far + 30, 225);
    expect(inside).to.equal(255);
  });
});
