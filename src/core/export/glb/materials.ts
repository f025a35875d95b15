import {
  TextureInfo,
  type Document,
  type Material as GltfMaterial,
  type Texture as GltfTexture,
} from '@gltf-transform/core';
import {
  KHRMaterialsAnisotropy,
  KHRMaterialsClearcoat,
  KHRMaterialsDispersion,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsIOR,
  KHRMaterialsIridescence,
  KHRMaterialsSheen,
  KHRMaterialsSpecular,
  KHRMaterialsTransmission,
  KHRMaterialsUnlit,
  KHRMaterialsVolume,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import { toLinear, type Rgba } from '../../color.js';
import { clampUnit } from '../../formats/colors.js';
import { cached } from '../../formats/model-file.js';
import type { SlotName } from '../../geometry/texture-slots.js';
import type { PhysicalMaterial, Vec3 } from '../../geometry/types.js';
import { idOf } from '../../identity.js';
import type { Material, Texture } from '../../scene/material.js';
import type { ExportedPart } from '../exported.js';
import { colormapImage } from './colormap.js';
import type { Channel, Images } from './images.js';
import { colormapSet, hasColormapTexture } from './vertices.js';

const WRAPS = { repeat: 'REPEAT', clamp: 'CLAMP_TO_EDGE', mirror: 'MIRRORED_REPEAT' } as const;
const [RED, GREEN, BLUE, ALPHA] = [0, 1, 2, 3];
const FULL: Channel = { channel: RED };

const filterName = (filter: string): string => filter.toUpperCase().replaceAll(' ', '_');

/** Gives a slot of a material its image, and returns what says how that is read. */
type Attach = (texture: GltfTexture) => TextureInfo | null;

/** The materials of one document, each once. */
export class Materials {
  readonly #document: Document;
  readonly #images: Images;
  readonly #materials = new Map<string, GltfMaterial>();

  constructor(document: Document, images: Images) {
    [this.#document, this.#images] = [document, images];
  }

  of(part: ExportedPart): GltfMaterial {
    const { name, material, colormap, primitive } = part;
    const key = JSON.stringify([name, material, primitive, idOf(colormap?.stops)], (field, value: object) =>
      field === 'image' || field === 'hooks' ? idOf(value) : value,
    );
    return cached(this.#materials, key, () => this.#make(part));
  }

  #make(part: ExportedPart): GltfMaterial {
    const { material, colormap, name } = part;
    const { linearColor, alphaCutoff, blended, shading } = material;
    const made = this.#document
      .createMaterial(name)
      .setBaseColorFactor((colormap ? [1, 1, 1, linearColor[3]] : linearColor).map(clampUnit) as Rgba)
      .setDoubleSided(!material.singleSided)
      .setAlphaMode(blended ? 'BLEND' : alphaCutoff === undefined ? 'OPAQUE' : 'MASK')
      .setAlphaCutoff(Math.max(alphaCutoff ?? 0.5, 0))
      // The nearest that glTF has to the Lambert formula.
      .setMetallicFactor(0)
      .setRoughnessFactor(1);
    this.#addColorMap(made, part);
    if (shading === 'unlit')
      return made.setExtension('KHR_materials_unlit', this.#document.createExtension(KHRMaterialsUnlit).createUnlit());
    this.#addEmission(made, material);
    made.setNormalScale(material.physical?.normalScale ?? 1);
    this.#addMap(material.maps?.normal, (texture) => made.setNormalTexture(texture).getNormalTextureInfo());
    if (material.physical) {
      this.#addMetalAndRoughness(made, material.physical, material.maps);
      this.#addLayers(made, material.physical, material.maps);
    }
    return made;
  }

  #addColorMap(made: GltfMaterial, part: ExportedPart): void {
    const attach: Attach = (texture) => made.setBaseColorTexture(texture).getBaseColorTextureInfo();
    const { color, opacity } = part.material.maps ?? {};
    if (hasColormapTexture(part)) {
      const { stops } = part.colormap!;
      const sampler = { wrap: ['clamp', 'clamp'], minFilter: 'linear', magFilter: 'linear' } satisfies Partial<Texture>;
      const texture = this.#images.made(`colormap ${idOf(stops)}`, () => colormapImage(stops));
      this.#sample(attach(texture)!, { ...sampler, uvSet: colormapSet(part) });
    } else if (part.material.decal && !part.colormap) {
      // Vertex colours would tint the decal, so there it is left out, with a warning.
      if (part.material.vertexColors) return;
      const [red, green, blue, alpha] = made.getBaseColorFactor();
      made.setBaseColorFactor([1, 1, 1, alpha]);
      this.#sample(attach(this.#images.laidOver(color!.image, [red, green, blue]))!, color!);
    } else if (opacity && !part.colormap) {
      // glTF has no map of opacity alone.
      const times = { image: opacity.image, channel: opacity.image.transparent ? ALPHA : GREEN };
      const rgb = [RED, GREEN, BLUE].map((channel) => ({ image: color?.image, channel }));
      this.#sample(
        attach(this.#images.packed([...rgb, { image: color?.image, channel: ALPHA, times }]))!,
        color ?? opacity,
      );
    } else if (!part.colormap) this.#addMap(color, attach);
  }

  #addEmission(made: GltfMaterial, { emissive, physical, maps }: Material): void {
    const own = (!physical?.glowsByMap || maps?.emissive) && physical?.emissive;
    const light = emissive ? toLinear(emissive).slice(0, 3) : own || [0, 0, 0];
    const strength = Math.max(...light, 1);
    made.setEmissiveFactor(light.map((value) => clampUnit(value / strength)) as Vec3);
    this.#addMap(maps?.emissive, (texture) => made.setEmissiveTexture(texture).getEmissiveTextureInfo());
    if (strength === 1) return;
    const extension = this.#document.createExtension(KHRMaterialsEmissiveStrength);
    made.setExtension(extension.extensionName, extension.createEmissiveStrength().setEmissiveStrength(strength));
  }

  #addMetalAndRoughness(made: GltfMaterial, physical: PhysicalMaterial, maps: Material['maps'] = {}): void {
    const { metalness = 0, roughness = 0.5, glossiness, occlusionStrength = 1 } = physical;
    const fromGlossiness = glossiness && maps.roughness;
    made
      .setMetallicFactor(clampUnit(metalness))
      .setRoughnessFactor(fromGlossiness ? 1 : clampUnit(roughness))
      .setOcclusionStrength(occlusionStrength);
    this.#addMap(maps.occlusion, (texture) => made.setOcclusionTexture(texture).getOcclusionTextureInfo());
    const attach: Attach = (texture) => made.setMetallicRoughnessTexture(texture).getMetallicRoughnessTextureInfo();
    if (maps.metalness?.image === maps.roughness?.image) return this.#addMap(maps.roughness, attach);
    // glTF keeps the two in one image.
    const image = maps.roughness?.image;
    const rough = fromGlossiness ? { image, channel: ALPHA, complement: 1 - roughness } : { image, channel: GREEN };
    const packed = this.#images.packed([FULL, rough, { image: maps.metalness?.image, channel: BLUE }, FULL]);
    this.#sample(attach(packed)!, (maps.roughness ?? maps.metalness)!);
  }

  /** What glTF's extensions add. */
  #addLayers(made: GltfMaterial, physical: PhysicalMaterial, maps: Material['maps'] = {}): void {
    const document = this.#document;
    const map = (slot: SlotName, attach: Attach): void => this.#addMap(maps[slot], attach);
    const { ior, specular, specularColor, clearcoat, sheenColor, transmission, thickness } = physical;
    if (ior !== undefined) {
      // 0 stands for an infinite one.
      const property = document.createExtension(KHRMaterialsIOR).createIOR();
      made.setExtension('KHR_materials_ior', property.setIOR(ior && Math.max(ior, 1)));
    }
    if ((specular ?? specularColor ?? maps.specular ?? maps.specularColor) !== undefined) {
      const layer = document.createExtension(KHRMaterialsSpecular).createSpecular();
      layer.setSpecularFactor(specular ?? 1).setSpecularColorFactor(specularColor ?? [1, 1, 1]);
      map('specular', (texture) => layer.setSpecularTexture(texture).getSpecularTextureInfo());
      map('specularColor', (texture) => layer.setSpecularColorTexture(texture).getSpecularColorTextureInfo());
      made.setExtension('KHR_materials_specular', layer);
    }
    if (clearcoat) {
      const layer = document.createExtension(KHRMaterialsClearcoat).createClearcoat();
      layer.setClearcoatFactor(clearcoat).setClearcoatRoughnessFactor(physical.clearcoatRoughness ?? 0);
      layer.setClearcoatNormalScale(physical.clearcoatNormalScale ?? 1);
      map('clearcoat', (texture) => layer.setClearcoatTexture(texture).getClearcoatTextureInfo());
      map('clearcoatRoughness', (texture) =>
        layer.setClearcoatRoughnessTexture(texture).getClearcoatRoughnessTextureInfo(),
      );
      map('clearcoatNormal', (texture) => layer.setClearcoatNormalTexture(texture).getClearcoatNormalTextureInfo());
      made.setExtension('KHR_materials_clearcoat', layer);
    }
    if (sheenColor?.some(Boolean)) {
      const layer = document.createExtension(KHRMaterialsSheen).createSheen();
      layer.setSheenColorFactor(sheenColor).setSheenRoughnessFactor(physical.sheenRoughness ?? 0);
      map('sheenColor', (texture) => layer.setSheenColorTexture(texture).getSheenColorTextureInfo());
      map('sheenRoughness', (texture) => layer.setSheenRoughnessTexture(texture).getSheenRoughnessTextureInfo());
      made.setExtension('KHR_materials_sheen', layer);
    }
    if (transmission) {
      const layer = document.createExtension(KHRMaterialsTransmission).createTransmission();
      layer.setTransmissionFactor(transmission);
      map('transmission', (texture) => layer.setTransmissionTexture(texture).getTransmissionTextureInfo());
      made.setExtension('KHR_materials_transmission', layer);
    }
    if (transmission && thickness) {
      const layer = document.createExtension(KHRMaterialsVolume).createVolume();
      layer.setThicknessFactor(thickness).setAttenuationColor(physical.attenuationColor ?? [1, 1, 1]);
      layer.setAttenuationDistance(physical.attenuationDistance ?? Infinity);
      map('thickness', (texture) => layer.setThicknessTexture(texture).getThicknessTextureInfo());
      made.setExtension('KHR_materials_volume', layer);
    }
    if (transmission && thickness && physical.dispersion) {
      const property = document.createExtension(KHRMaterialsDispersion).createDispersion();
      made.setExtension('KHR_materials_dispersion', property.setDispersion(physical.dispersion));
    }
    if (physical.anisotropy) {
      const layer = document.createExtension(KHRMaterialsAnisotropy).createAnisotropy();
      layer.setAnisotropyStrength(physical.anisotropy).setAnisotropyRotation(physical.anisotropyRotation ?? 0);
      map('anisotropy', (texture) => layer.setAnisotropyTexture(texture).getAnisotropyTextureInfo());
      made.setExtension('KHR_materials_anisotropy', layer);
    }
    if (physical.iridescence) {
      const layer = document.createExtension(KHRMaterialsIridescence).createIridescence();
      layer.setIridescenceFactor(physical.iridescence).setIridescenceIOR(physical.iridescenceIor ?? 1.3);
      layer.setIridescenceThicknessMinimum(physical.iridescenceThinnest ?? 100);
      layer.setIridescenceThicknessMaximum(physical.iridescenceThickest ?? 400);
      map('iridescence', (texture) => layer.setIridescenceTexture(texture).getIridescenceTextureInfo());
      map('iridescenceThickness', (texture) =>
        layer.setIridescenceThicknessTexture(texture).getIridescenceThicknessTextureInfo(),
      );
      made.setExtension('KHR_materials_iridescence', layer);
    }
  }

  #addMap(map: Texture | undefined, attach: Attach): void {
    if (map) this.#sample(attach(this.#images.whole(map.image))!, map);
  }

  #sample(info: TextureInfo, { uvSet = 0, wrap, magFilter, minFilter, transform }: Omit<Texture, 'image'>): void {
    info
      .setTexCoord(uvSet)
      .setWrapS(TextureInfo.WrapMode[WRAPS[wrap[0]]])
      .setWrapT(TextureInfo.WrapMode[WRAPS[wrap[1]]])
      .setMagFilter(TextureInfo.MagFilter[filterName(magFilter ?? 'linear')])
      .setMinFilter(TextureInfo.MinFilter[filterName(minFilter ?? 'linear mipmap linear')]);
    if (!transform) return;
    // glTF scales, turns and shifts with v down, and ours has it up.
    const [a, b, c, d, e, f] = transform;
    const angle = Math.atan2(b, a);
    const property = this.#document.createExtension(KHRTextureTransform).createTransform();
    property.setRotation(angle).setOffset([e + c, 1 - f - d]);
    property.setScale([Math.hypot(a, b), d * Math.cos(angle) - c * Math.sin(angle)]);
    info.setExtension('KHR_texture_transform', property);
  }
}
