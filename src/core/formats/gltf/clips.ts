import type { GLTF } from '@gltf-transform/core';
import type { Clip, Keys, MaterialTrack, Track } from '../../geometry/rig.js';
import type { FileMaterial } from '../../geometry/types.js';
import { MAX_KEY_NUMBERS } from '../limits.js';
import { cached, counted, indexOutOfRange, quote } from '../model-file.js';
import type { Accessors } from './accessors.js';
import type { GltfFile } from './gltf-file.js';
import { NODE_SIZES, resolvePointer, type Pointed } from './pointers.js';

const INTERPOLATIONS = ['STEP', 'LINEAR', 'CUBICSPLINE'];

/** What channels can change, by the numbers that the file gives them. */
export interface Targets {
  /** The model's nodes for one node of the file, and how many morph targets they have. */
  node(index: number, from: string): { nodes: number[]; targets: number };
  /** The model's nodes that carry a light. */
  light(index: number): number[];
  material(index: number): Promise<FileMaterial> | undefined;
}

export class Clips {
  readonly #gltf: GltfFile;
  readonly #accessors: Accessors;
  readonly #targets: Targets;
  readonly #copies = new Map<number, Promise<Float32Array>>();
  readonly #ordered = new Set<Float32Array>();
  #numbers = 0;

  constructor(gltf: GltfFile, accessors: Accessors, targets: Targets) {
    this.#gltf = gltf;
    this.#accessors = accessors;
    this.#targets = targets;
  }

  async read(definition: GLTF.IAnimation, name: string, place: string): Promise<Clip> {
    const gltf = this.#gltf;
    const channels = gltf.list(gltf.object(definition, place).channels, `${place}.channels`);
    const read = await Promise.all(channels.map((_, channel) => this.#readTrack(definition, channel, place)));
    const tracks = read.filter((track) => !!track);
    const duration = tracks.reduce((last, { times }) => Math.max(last, times.at(-1)!), 0);
    const materialTracks = tracks.filter((track) => 'material' in track);
    return {
      name,
      duration,
      tracks: tracks.filter((track): track is Track => 'nodes' in track && track.nodes.length > 0),
      ...(materialTracks.length && { materialTracks }),
    };
  }

  /** Nothing for a channel that belongs to another extension, or that changes what is not shown. */
  #pointedAt(target: GLTF.IAnimationChannelTarget, from: string): Pointed | undefined {
    const gltf = this.#gltf;
    const { node, path } = gltf.object(target, `${from}.target`);
    if (node !== undefined && NODE_SIZES.has(path)) return { node, path, size: NODE_SIZES.get(path)! };
    const pointer = gltf.text(
      gltf.extension<{ pointer?: string }>(target, 'KHR_animation_pointer', from)?.pointer,
      from,
    );
    const pointed = resolvePointer(gltf, pointer, from);
    // The file's cameras are never used.
    if (pointer && !pointed && !pointer.startsWith('/cameras/'))
      gltf.file.warn(`it is shown without the animation of ${quote(pointer)}`);
    return pointed;
  }

  async #readTrack(
    animation: GLTF.IAnimation,
    index: number,
    clip: string,
  ): Promise<Track | MaterialTrack | undefined> {
    const from = `${clip}.channels[${index}]`;
    const { sampler, target } = this.#gltf.object(animation.channels[index], from);
    const pointed = this.#pointedAt(target, from);
    if (!pointed) return undefined;
    const readKeys = (count = 1): Promise<Keys> => this.#readKeys(animation, sampler, pointed.size, count, clip, from);
    if ('light' in pointed)
      return { nodes: this.#targets.light(pointed.light), path: pointed.path, ...(await readKeys()) };
    if ('material' in pointed) {
      const { path, slots, rest } = pointed;
      const material = await this.#targets.material(pointed.material);
      return material && { material, path, slots, rest, ...(await readKeys()) };
    }
    const { path } = pointed;
    const { nodes, targets } = this.#targets.node(pointed.node, from);
    if (path === 'weights' && !targets) return undefined;
    return { nodes, path, ...(await readKeys(path === 'weights' ? targets : 1)) };
  }

  /** Each key has `count` values of that `size`. */
  async #readKeys(
    { samplers }: GLTF.IAnimation,
    sampler: number,
    size: number,
    count: number,
    clip: string,
    from: string,
  ): Promise<Keys> {
    const gltf = this.#gltf;
    const { length } = gltf.list(samplers, `${clip}.samplers`);
    if (gltf.size(sampler, from) >= length) {
      throw gltf.error(indexOutOfRange(sampler, length, 'sampler', 'samplers'), from);
    }
    const place = `${clip}.samplers[${sampler}]`;
    const { input, output, interpolation = 'LINEAR' } = gltf.object(samplers[sampler], place);
    if (!INTERPOLATIONS.includes(interpolation)) throw gltf.error('its interpolation is not one that glTF has', place);
    const [times, values] = await Promise.all([this.#copy(input, 1, place), this.#copy(output, size, place)]);
    const wanted = times.length * (interpolation === 'CUBICSPLINE' ? 3 : 1) * count;
    if (!wanted || values.length !== wanted * size) {
      const has = `it has ${counted(times.length, 'key')} and ${counted(values.length / size, 'value')}`;
      throw gltf.error(wanted ? `${has}, where ${wanted} are needed` : has, place);
    }
    // Exporters write two keys at one time for a jump, so only a step back is refused.
    const late = this.#ordered.has(times) ? -1 : times.findIndex((time, key) => time < times[key - 1]);
    if (late > 0) {
      const [time, before] = [times[late], times[late - 1]].map((seconds) => +seconds.toPrecision(6));
      throw gltf.error(`its keys are out of order: key ${late} is at ${time} s, after one at ${before} s`, place);
    }
    this.#ordered.add(times);
    return { interpolation, times, values };
  }

  /** Not a view, which would keep the whole file in memory. */
  async #copy(accessor: number, size: number, place: string): Promise<Float32Array> {
    const { count } = this.#accessors.definition(accessor, [size], place);
    return cached(this.#copies, accessor, async () => {
      if (this.#numbers + count * size > MAX_KEY_NUMBERS) {
        throw this.#gltf.error('the keys of the file come to more than the limit of 50 million numbers', place);
      }
      this.#numbers += count * size;
      const numbers = new Float32Array((await this.#accessors.read(accessor, [size], place)).values);
      if (!numbers.every(Number.isFinite)) throw this.#gltf.error('its keys are not all numbers', place);
      return numbers;
    });
  }
}
