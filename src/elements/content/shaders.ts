import type { Hooks } from '../../core/scene/style.js';
import type { Uniform } from '../../core/scene/uniforms.js';
import { printUniforms, type Uniforms } from '../param-element.js';
import type { CompiledShaders } from './compiled-shaders.js';
import type { Content } from './content.js';
import type { Slot } from './slot.js';

export type ShaderStage = 'vertex' | 'fragment';

export const isShaderScript = (node: Node | null): boolean =>
  node?.nodeName === 'SCRIPT' && (node as HTMLScriptElement).type.startsWith('x-shader/');

/** An element's shader hooks: their text, the last pair that compiled, and the values of their uniforms. */
export class Shaders {
  readonly #slot: Slot<CompiledShaders>;
  #lastGood?: CompiledShaders;
  #uniforms?: Uniforms;

  constructor(private readonly content: Content) {
    this.#slot = content.slot();
  }

  /** True while there is nothing to draw with yet. */
  get waiting(): boolean {
    return this.#slot.pending && !this.#lastGood;
  }

  get declared(): Uniform[] {
    return this.#lastGood?.declared ?? [];
  }

  /** The texts in the `uniforms` attribute, by name. */
  get written(): Record<string, string> {
    const pairs = ((this.content.host.values.uniforms as string | null) ?? '').matchAll(/(\w+)\s*[:=]([^;]*)/g);
    return Object.fromEntries([...pairs].map(([, name, text]) => [name, text.trim()]));
  }

  /** A live view: it reads declared defaults and the attribute, and writes the attribute. */
  get uniforms(): Uniforms {
    const all = (): Uniforms => ({ ...this.written, ...this.#lastGood?.values(this.written) });
    const write = (name: string | symbol, value?: Uniforms[string]): boolean => {
      this.content.host.writeProperty('uniforms', printUniforms({ ...this.written, [name]: value }));
      return true;
    };
    return (this.#uniforms ??= new Proxy<Uniforms>(
      {},
      {
        get: (_, name) => all()[name as string],
        has: (_, name) => name in all(),
        ownKeys: () => Object.keys(all()),
        getOwnPropertyDescriptor: (_, name) => Object.getOwnPropertyDescriptor(all(), name),
        set: (_, name, value: Uniforms[string]) => write(name, value),
        deleteProperty: (_, name) => write(name),
      },
    ));
  }

  script(stage: ShaderStage): string | undefined {
    const { host } = this.content;
    if (!host.firstElementChild || !host.table[`${stage}Shader`]) return undefined;
    return host.querySelector(`:scope > script[type="x-shader/x-${stage}"]`)?.textContent ?? undefined;
  }

  update(): Hooks | undefined {
    const { host } = this.content;
    const [vertex, fragment] = (['vertex', 'fragment'] as const).map((stage) => {
      const text = (host.values[`${stage}Shader`] as string | null) || this.script(stage);
      return text?.trim() ? text : undefined;
    });
    const key = vertex || fragment ? JSON.stringify([vertex, fragment]) : undefined;
    const compiled = this.#slot.want(key, async () =>
      (await import('./compiled-shaders.js')).CompiledShaders.of(vertex, fragment),
    );
    const showing = key ? (compiled ?? this.#lastGood) : undefined;
    if (showing !== this.#lastGood) queueMicrotask(() => host.notify());
    this.#lastGood = showing;
    return showing?.hooksWith(this.written, (problem) => host.complain(problem));
  }
}
