import {
  KHRMaterialsAnisotropy,
  KHRMaterialsDispersion,
  KHRMaterialsIridescence,
  KHRMaterialsTransmission,
  KHRMaterialsVolume,
} from '@gltf-transform/extensions';
import { PNG } from 'pngjs';
import { BALL, METAL } from '../pages/setting.js';
import { sphereGlb } from './ball.js';

/** The strongest dispersion that the extension lists for a real material. */
const RUTILE = 2.04;

const metal = (document) =>
  document
    .createMaterial()
    .setBaseColorFactor([...METAL.color, 1])
    .setRoughnessFactor(METAL.roughness);

const extend = (material, property) => material.setExtension(property.extensionName, property);

/** Stripes behind the ball, for its glass to bend. */
function addBackdrop(document) {
  const image = new PNG({ width: 16, height: 1 });
  image.data.forEach((_, at) => (image.data[at] = at % 4 === 3 || at & 4 ? 255 : 0));
  const stripes = document.createTexture().setMimeType('image/png').setImage(PNG.sync.write(image));
  const material = document.createMaterial().setBaseColorFactor([0, 0, 0, 1]).setMetallicFactor(0);
  material.setEmissiveFactor([0.6, 0.6, 0.6]).setEmissiveTexture(stripes);
  const [buffer] = document.getRoot().listBuffers();
  const accessor = (type, values) =>
    document.createAccessor().setType(type).setArray(new Float32Array(values)).setBuffer(buffer);
  const corners = [0, 1, 3, 0, 3, 2].map((corner) => [corner & 1, corner >> 1]);
  const positions = corners.flatMap(([u, v]) => [2 * u - 1, 2 * v - 1, -1].map((at) => at * BALL.radius));
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', positions))
    .setAttribute('TEXCOORD_0', accessor('VEC2', corners.flat()))
    .setMaterial(material);
  return document.createNode().setMesh(document.createMesh().addPrimitive(primitive));
}

/** Each makes its material, with its extension at that strength. */
export const LAYERS = {
  anisotropy(document, strength) {
    const layer = document.createExtension(KHRMaterialsAnisotropy).createAnisotropy();
    return extend(
      metal(document).setRoughnessFactor(0.25),
      layer.setAnisotropyStrength(0.8 * strength).setAnisotropyRotation(0.5),
    );
  },
  iridescence(document, strength) {
    const layer = document.createExtension(KHRMaterialsIridescence).createIridescence();
    const material = metal(document).setBaseColorFactor([0.3, 0.3, 0.3, 1]).setRoughnessFactor(0.2);
    return extend(material, layer.setIridescenceFactor(strength).setIridescenceIOR(1.8));
  },
  dispersion(document, strength) {
    const material = document.createMaterial().setMetallicFactor(0).setRoughnessFactor(0);
    extend(material, document.createExtension(KHRMaterialsTransmission).createTransmission().setTransmissionFactor(1));
    extend(material, document.createExtension(KHRMaterialsVolume).createVolume().setThicknessFactor(BALL.radius));
    return extend(
      material,
      document
        .createExtension(KHRMaterialsDispersion)
        .createDispersion()
        .setDispersion(RUTILE * strength),
    );
  },
};

export const layeredBallGlb = (name, isOn) =>
  sphereGlb(64, (document) => LAYERS[name](document, Number(isOn)), name === 'dispersion' ? addBackdrop : undefined);

export const metalBallGlb = () => sphereGlb(64, metal);
