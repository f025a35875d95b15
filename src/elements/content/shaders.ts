import { loadOnce } from '../../core/identity.js';
import type { Hooks } from '../../core/scene/material.js';
import type { Uniform } from '../../core/scene/uniforms.js';
import { complainOf } from '../problems.js';
import { splitUniforms, type Uniforms } from '../uniforms.js';
import type { CompiledShaders } from './compiled-shaders.js';
import type { Content, ContentHost } from './content.js';
import type { Slot } from './slot.js';

export const SHADER_STAGES = ['vertex', 'fragment'] as const;

const compiler = loadOnce(() => import('./compiled-shaders.js'));

export const isShaderScript = (node: Node | null): boolean =>
  node?.nodeName === 'SCRIPT' && (node as HTMLScriptElement).type.startsWith('x-shader/');

/** The text of an element's child script for that stage. */
export function shaderScript(host: ContentHost, stage: string): string | undefined {
  if (!host.tag.firstElementChild || !host.table[`${stage}Shader`]) return undefined;
  return host.tag.querySelector(`:scope > script[type="x-shader/x-${stage}"]`)?.textContent ?? undefined;
}

function textOf(host: ContentHost, stage: string, attribute: unknown): string | undefined {
  const text = (attribute as string | null) || shaderScript(host, stage);
  return text?.trim() ? text : undefined;
}

/** An element's shader hooks: the last pair that compiled, and the values of their uniforms. */
export class Shaders {
  readonly #host: ContentHost;
  readonly #slot: Slot<CompiledShaders>;
  #lastGood?: CompiledShaders;

  constructor(content: Content) {
    this.#host = content.host;
    this.#slot = content.slot();
  }

  /** True while there is nothing to draw with yet. */
  get waiting(): boolean {
    return this.#slot.pending && !this.#lastGood;
  }

  get declared(): Uniform[] {
    return this.#lastGood?.declared ?? [];
  }

  values(): Uniforms | undefined {
    return this.#lastGood?.values(splitUniforms(this.#host.values.uniforms));
  }

  update(): Hooks | undefined {
    const host = this.#host;
    const vertex = textOf(host, 'vertex', host.values.vertexShader);
    const fragment = textOf(host, 'fragment', host.values.fragmentShader);
    const key = vertex || fragment ? JSON.stringify([vertex, fragment]) : undefined;
    const compiled = this.#slot.want(key, async () => (await compiler()).CompiledShaders.of(vertex, fragment));
    const showing = key ? (compiled ?? this.#lastGood) : undefined;
    if (showing !== this.#lastGood) queueMicrotask(() => host.notify());
    this.#lastGood = showing;
    // Values may be meant for a shader that is still on its way, or that did not compile.
    const isCurrent = !this.#slot.pending && !this.#slot.error;
    const problems: string[] = [];
    const hooks = showing?.hooksWith(splitUniforms(host.values.uniforms), (problem) => problems.push(problem));
    complainOf(host.tag, this, isCurrent ? problems.map((message) => ({ message, attribute: 'uniforms' })) : []);
    return hooks;
  }
}
