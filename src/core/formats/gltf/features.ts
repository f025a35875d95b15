import { quote } from '../model-file.js';
import type { GltfFile } from './gltf-file.js';

const READ = new Set([
  'EXT_mesh_gpu_instancing',
  'EXT_meshopt_compression',
  'EXT_texture_avif',
  'EXT_texture_webp',
  'KHR_animation_pointer',
  'KHR_draco_mesh_compression',
  'KHR_lights_punctual',
  'KHR_materials_anisotropy',
  'KHR_materials_clearcoat',
  'KHR_materials_dispersion',
  'KHR_materials_emissive_strength',
  'KHR_materials_ior',
  'KHR_materials_iridescence',
  'KHR_materials_pbrSpecularGlossiness',
  'KHR_materials_sheen',
  'KHR_materials_specular',
  'KHR_materials_transmission',
  'KHR_materials_unlit',
  'KHR_materials_variants',
  'KHR_materials_volume',
  'KHR_mesh_quantization',
  'KHR_meshopt_compression',
  'KHR_node_visibility',
  'KHR_texture_basisu',
  'KHR_texture_transform',
]);
/** Extensions that leave the shape as it is, so that a model which requires them can still be shown. */
const COSMETIC = /material|texture|light|technique|animation|audio|interactiv|xmp|physics|collision/i;

const extensionNames = (gltf: GltfFile, list: 'extensionsRequired' | 'extensionsUsed'): string[] =>
  gltf.list(gltf.json[list], list).map((name, i) => gltf.text(name, `${list}[${i}]`));

export function checkRequiredExtensions(gltf: GltfFile): void {
  for (const name of extensionNames(gltf, 'extensionsRequired')) {
    if (READ.has(name) || COSMETIC.test(name)) continue;
    throw gltf.error(`it needs the glTF extension ${quote(name)}, which is not read`, 'extensionsRequired');
  }
}

/** One warning for all that the file has and the picture will lack. */
export function warnOfLeftOut(gltf: GltfFile): void {
  const leftOut = extensionNames(gltf, 'extensionsUsed').filter((name) => !READ.has(name));
  const names = leftOut.slice(0, 8).map((name) => quote(name));
  if (names.length) gltf.file.warn(`it is shown without ${names.join(', ')}`);
}
