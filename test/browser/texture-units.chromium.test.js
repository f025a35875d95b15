import { gltfUrl, SQUARE } from './support/gltf.js';
import { FLAT } from './support/maths.js';
import { expect, show, warnings } from './support/page.js';
import { difference, expectSamePicture, imageUrl, pixelsOf, quarters } from './support/pixels.js';

// Fewer than any device has, so that a few maps are enough. The context is made at the first picture, so this is in time.
const { getParameter, MAX_TEXTURE_IMAGE_UNITS } = WebGL2RenderingContext.prototype;
WebGL2RenderingContext.prototype.getParameter = function (name) {
  return name === MAX_TEXTURE_IMAGE_UNITS ? 9 : getParameter.call(this, name);
};

describe('a device with nine texture units', () => {
  it('leaves out the least important maps, and says so once', async () => {
    const images = Array.from({ length: 7 }, () => ({ uri: quarters(4, 4) }));
    const [color, metal, emissiveTexture, normalTexture, occlusionTexture, first, second] = images.map((_, index) => ({
      index,
    }));
    const picture = async (maps) => {
      const material = {
        pbrMetallicRoughness: { baseColorTexture: color, metallicRoughnessTexture: metal },
        ...{ emissiveFactor: [0.1, 0.1, 0.1], emissiveTexture, normalTexture, occlusionTexture },
        extensions: { KHR_materials_clearcoat: { clearcoatFactor: 1, ...maps } },
      };
      const textures = images.map((_, source) => ({ source }));
      const src = gltfUrl({ meshes: [{ ...SQUARE, material: 0 }], materials: [material], images, textures });
      const viewer = await show(`<mesh-viewer ${FLAT} src="${src}"></mesh-viewer>`);
      await Object.assign(viewer, { edges: true }).rendered();
      return pixelsOf(viewer);
    };
    const fitting = await picture({});
    expect(warnings).to.eql([]);
    expectSamePicture(await picture({ clearcoatTexture: first, clearcoatNormalTexture: second }), fitting);
    expect(warnings.length).to.equal(1);
    expect(warnings[0]).to.include('9 texture units, so these maps are left out: clearcoat, clearcoat normal.');
  });

  it('has a transparent surface shade a material whose maps take every unit', async () => {
    const paint = (context) => Object.assign(context, { fillStyle: '#8080ff' }).fillRect(0, 0, 1, 1);
    const images = Array.from({ length: 5 }, () => ({ uri: imageUrl(1, 1, paint) }));
    const [color, metal, emissiveTexture, normalTexture, occlusionTexture] = images.map((_, index) => ({ index }));
    const pbrMetallicRoughness = { baseColorTexture: color, metallicRoughnessTexture: metal, metallicFactor: 0 };
    const materials = [{ pbrMetallicRoughness, emissiveTexture, normalTexture, occlusionTexture }];
    const textures = images.map((_, source) => ({ source }));
    const src = gltfUrl({ meshes: [{ ...SQUARE, material: 0 }], materials, images, textures });
    const picture = async (intensity, more = '') =>
      pixelsOf(
        await show(`<scene-viewer ${FLAT} ambient="0"><scene-mesh src="${src}"></scene-mesh>${more}
          <scene-light kind="sun" direction="0 -1 -1" intensity="${intensity}" shadows></scene-light></scene-viewer>`),
      );
    const pane = '<scene-plane width="9" depth="9" position="0 3 0" opacity="0.5"></scene-plane>';
    const [veiled, dimmed, bright] = [await picture(1, pane), await picture(0.5), await picture(1)];
    expect(difference(veiled, dimmed, 2)).to.equal(0);
    expect(difference(veiled, bright, 4)).to.be.above(0.02);
  });
});
