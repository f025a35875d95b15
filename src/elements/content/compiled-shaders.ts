import { parseColor, toHex, toLinear, type Rgba } from '../../core/color.js';
import { readParam, type Reading } from '../../core/params/param.js';
import type { Hooks, UniformValue } from '../../core/scene/material.js';
import { scanShader, type ScannedShader, type Uniform } from '../../core/scene/uniforms.js';
import { didYouMean, nearest } from '../../core/suggest.js';
import { checkHooks } from '../../gl/check-hooks.js';
import { nameInProgram, toEs300 } from '../../gl/es100-hooks.js';
import { messageOf } from '../../load/job.js';
import type { Uniforms } from '../uniforms.js';

const MAX_LENGTH = 100_000;

function scan(stage: string, source?: string): ScannedShader | undefined {
  try {
    if (source && source.length > MAX_LENGTH)
      throw new Error(`it is longer than the limit of ${MAX_LENGTH} characters`);
    return source === undefined ? undefined : scanShader(source);
  } catch (cause) {
    throw new Error(`The ${stage} shader does not compile: ${messageOf(cause)}`, { cause });
  }
}

function read({ param }: Uniform, text?: string): Reading {
  if (text === undefined) return { value: param.default };
  if (param.kind === 'boolean') return { value: !/^(false|0)$/i.test(text) };
  const channels = text.split(/[\s,]+/).map(Number);
  const isChannels = param.kind === 'color' && channels.length > 2 && channels.every((channel) => channel >= 0);
  return readParam(param, isChannels ? toHex([...channels, 1].slice(0, 4) as Rgba) : text);
}

/** A pair of hooks that compile, with the uniforms that they declare. */
export class CompiledShaders {
  readonly #hooks: Hooks;

  constructor(
    hooks: Hooks,
    readonly declared: Uniform[],
  ) {
    this.#hooks = hooks;
  }

  static async of(vertexSource?: string, fragmentSource?: string): Promise<CompiledShaders> {
    const [vertex, fragment] = [scan('vertex', vertexSource), scan('fragment', fragmentSource)];
    const declared = new Map<string, Uniform>();
    for (const uniform of [...(vertex?.uniforms ?? []), ...(fragment?.uniforms ?? [])]) {
      // Both stages may declare a uniform, and only one need annotate it.
      if (!declared.get(uniform.name)?.annotated) declared.set(uniform.name, uniform);
    }
    const hooks: Hooks = {
      vertex: vertex && toEs300(vertex.code, 'vert'),
      fragment: fragment && toEs300(fragment.code, 'frag'),
      usesTime: !!(vertex?.usesTime || fragment?.usesTime),
      transparent: fragment?.transparent,
      uniforms: {},
    };
    await checkHooks(hooks);
    return new CompiledShaders(hooks, [...declared.values()]);
  }

  values(written: Record<string, string>): Uniforms {
    return Object.fromEntries(
      this.declared.map((uniform) => [uniform.name, structuredClone(read(uniform, written[uniform.name]).value)]),
    ) as Uniforms;
  }

  /** Always the same object, so that nothing is compiled or uploaded for a new value. */
  hooksWith(written: Record<string, string>, complain: (problem: string) => void): Hooks {
    for (const uniform of this.declared) {
      const { name, param } = uniform;
      const { value, problem } = read(uniform, written[name]);
      if (problem) complain(`uniform ${name}: "${written[name].slice(0, 80)}" ${problem}.`);
      this.#hooks.uniforms[nameInProgram(name)] =
        param.kind === 'color' ? toLinear(parseColor(value as string)!) : (value as UniformValue);
    }
    const names = this.declared.map(({ name }) => name);
    for (const name of Object.keys(written)) {
      if (names.includes(name)) continue;
      const hint = didYouMean(nearest(name, names)) || ` They declare ${names.slice(0, 12).join(', ') || 'none'}.`;
      complain(`uniforms names ${name.slice(0, 80)}, which the shaders do not declare.${hint}`);
    }
    return this.#hooks;
  }
}
