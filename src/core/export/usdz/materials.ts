import { toLinear } from '../../color.js';
import { clampUnit } from '../../formats/colors.js';
import { cached } from '../../formats/model-file.js';
import type { Material, Texture } from '../../scene/material.js';
import type { ExportedPart } from '../exported.js';
import type { Paint } from './paint.js';
import type { Textures } from './textures.js';
import { numberText, prim, primNamer, tupleText } from './usda.js';

const [RED, GREEN, BLUE, ALPHA] = [0, 1, 2, 3];
/** Stands for the path of the material until it has one, so that equal materials have equal text. */
const SELF = '<SELF';
/** Clear glass keeps this much opacity, so that it can still be seen. */
const GLASS_OPACITY = 0.25;
const NORMAL_RANGE = ['float4 inputs:scale = (2, 2, 2, 1)', 'float4 inputs:bias = (-1, -1, -1, 0)'];

/** A UsdPreviewSurface, and the textures that it reads. */
class Network {
  readonly #inputs: string[] = [];
  readonly #readers = new Map<string, { lines: string[]; outputs: Set<string> }>();

  set(input: string, value: number | number[]): void {
    this.#inputs.push(
      typeof value === 'number'
        ? `float inputs:${input} = ${numberText(value)}`
        : `color3f inputs:${input} = ${tupleText(value.slice(0, 3))}`,
    );
  }

  /** `output` is `rgb` or one channel. Inputs that name the same `reader` share it. */
  connect(input: string, output: string, path: string, wrap: Texture['wrap'], reader = input): void {
    const type = input === 'normal' ? 'normal3f' : output === 'rgb' ? 'color3f' : 'float';
    this.#inputs.push(`${type} inputs:${input}.connect = ${SELF}/${reader}Texture.outputs:${output}>`);
    const lines = [
      'uniform token info:id = "UsdUVTexture"',
      `asset inputs:file = @${path}@`,
      `token inputs:sourceColorSpace = "${reader.endsWith('Color') ? 'sRGB' : 'raw'}"`,
      `float2 inputs:st.connect = ${SELF}/Coordinates.outputs:result>`,
      `token inputs:wrapS = "${wrap[0]}"`,
      `token inputs:wrapT = "${wrap[1]}"`,
      ...(input === 'normal' ? NORMAL_RANGE : []),
    ];
    const { outputs } = cached(this.#readers, reader, () => ({ lines, outputs: new Set<string>() }));
    outputs.add(`${output === 'rgb' ? 'float3' : 'float'} outputs:${output}`);
  }

  text(): string {
    const coordinates = prim('Shader', 'Coordinates', [
      'uniform token info:id = "UsdPrimvarReader_float2"',
      'string inputs:varname = "st"',
      'float2 outputs:result',
    ]);
    const surface = ['uniform token info:id = "UsdPreviewSurface"', ...this.#inputs, 'token outputs:surface'];
    return [
      `token outputs:surface.connect = ${SELF}/Surface.outputs:surface>`,
      prim('Shader', 'Surface', surface),
      ...(this.#readers.size ? [coordinates] : []),
      ...[...this.#readers].map(([name, { lines, outputs }]) =>
        prim('Shader', `${name}Texture`, [...lines, ...outputs]),
      ),
    ].join('\n');
  }
}

/** The materials of one file, each once. */
export class Materials {
  readonly #scope: string;
  readonly #textures: Textures;
  readonly #losses: Set<string>;
  readonly #names = new Map<string, string>();
  readonly #nameOf = primNamer();

  /** `scope` is the path of the prim that will hold them. */
  constructor(scope: string, textures: Textures, losses: Set<string>) {
    [this.#scope, this.#textures, this.#losses] = [scope, textures, losses];
  }

  /** The path of a part's material. */
  of({ material, name }: ExportedPart, paint: Paint): string {
    const network = new Network();
    this.#addColor(network, material, paint);
    if (material.shading !== 'unlit') this.#addEmission(network, material, paint);
    this.#addFinish(network, material, paint);
    return `${this.#scope}/${cached(this.#names, network.text(), () => this.#nameOf(name || 'Material'))}`;
  }

  prims(): string[] {
    return [...this.#names].map(([text, name]) =>
      prim('Material', name, [text.replaceAll(SELF, `<${this.#scope}/${name}`)]),
    );
  }

  #addColor(network: Network, { shading, blended, alphaCutoff, physical }: Material, { color, image }: Paint): void {
    // UsdPreviewSurface is always lit. A black surface that glows comes nearest to an unlit one.
    const input = shading === 'unlit' ? 'emissiveColor' : 'diffuseColor';
    if (shading === 'unlit') network.set('diffuseColor', [0, 0, 0]);
    if (image) network.connect(input, 'rgb', image.path, image.wrap);
    else network.set(input, color);

    const isMasked = !blended && alphaCutoff !== undefined;
    if (physical?.transmission) {
      this.#losses.add('refraction (glass is written as transparent)');
      network.set('opacity', color[ALPHA] * (1 - clampUnit(physical.transmission) * (1 - GLASS_OPACITY)));
    } else if (blended || isMasked) {
      if (image) network.connect('opacity', 'a', image.path, image.wrap, input);
      else network.set('opacity', color[ALPHA]);
      // A threshold of 0 would mean blending.
      if (isMasked) network.set('opacityThreshold', Math.max(alphaCutoff, 1e-6));
    }
  }

  #addEmission(network: Network, { emissive, physical, maps }: Material, { maps: { emissive: map } }: Paint): void {
    const own = (!physical?.glowsByMap || maps?.emissive) && physical?.emissive;
    const light = emissive ? toLinear(emissive).slice(0, 3) : own;
    // Without its map, the whole surface would glow.
    if (!light || !light.some(Boolean) || (maps?.emissive && !map)) return;
    const color = light.map((value) => clampUnit(value / Math.max(...light, 1)));
    if (map) network.connect('emissiveColor', 'rgb', this.#textures.tinted(map.image, [...color, 1]), map.wrap);
    else network.set('emissiveColor', color);
  }

  #addFinish(network: Network, { physical, shading, maps: allMaps }: Material, { maps }: Paint): void {
    const addMap = (input: string, map: Texture, channel: number, factor: number, offset = 0): void =>
      network.connect(input, 'rgba'[channel], this.#textures.scaled(map.image, [channel], factor, offset), map.wrap);
    // Full roughness is the nearest to the Lambert formula.
    const { metalness = 0, roughness = physical ? 0.5 : 1, occlusionStrength = 1, normalScale = 1 } = physical ?? {};
    if (maps.metalness) addMap('metallic', maps.metalness, BLUE, clampUnit(metalness));
    else network.set('metallic', clampUnit(metalness));
    if (!maps.roughness) network.set('roughness', clampUnit(roughness));
    else if (physical?.glossiness) addMap('roughness', maps.roughness, ALPHA, roughness - 1, 1);
    else addMap('roughness', maps.roughness, GREEN, clampUnit(roughness));
    if (maps.occlusion) addMap('occlusion', maps.occlusion, RED, occlusionStrength, 1 - occlusionStrength);
    if (maps.normal && shading !== 'unlit') {
      const path = this.#textures.scaled(maps.normal.image, [RED, GREEN], normalScale, (1 - normalScale) / 2);
      network.connect('normal', 'rgb', path, maps.normal.wrap);
    }
    if (!physical) return;
    if (physical.ior) network.set('ior', Math.max(physical.ior, 1));
    if (physical.clearcoat) {
      network.set('clearcoat', clampUnit(physical.clearcoat));
      network.set('clearcoatRoughness', clampUnit(physical.clearcoatRoughness ?? 0));
    }
    const lost = {
      sheen: physical.sheenColor?.some(Boolean),
      iridescence: physical.iridescence,
      anisotropy: physical.anisotropy,
      'the strength and colour of specular reflections':
        (physical.specular ?? 1) !== 1 ||
        physical.specularColor?.some((value) => value !== 1) ||
        (allMaps?.specular ?? allMaps?.specularColor),
      'the maps of a clear coat': allMaps?.clearcoat ?? allMaps?.clearcoatRoughness ?? allMaps?.clearcoatNormal,
    };
    for (const [name, isLost] of Object.entries(lost)) if (isLost) this.#losses.add(name);
  }
}
