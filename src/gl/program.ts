import type { DrawCommand, Regl } from 'regl';
import type { Hooks } from '../core/scene/style.js';
import common from '../shaders/common.glsl';

/** A pair of shaders, with the switches that pick one variant of them. */
export interface Program {
  name: string;
  /** Chunks, in order. */
  vert: string[];
  frag: string[];
  /** Each becomes `#define ML_<NAME>`, unless false or left out. */
  defines: Record<string, boolean | number | undefined>;
  /** Whether each PER_… value comes from a buffer or a uniform. */
  instanced?: Record<string, boolean>;
  hooks?: Hooks;
}

/** Uniforms and attributes by their names in GLSL, and the draw's own settings. */
export type Props = Record<string, unknown>;

export function programKey({ name, defines, instanced, hooks }: Program): string {
  return JSON.stringify([name, defines, instanced, hooks?.vertex, hooks?.fragment]);
}

const eachLight = ({ LIGHTS }: Program['defines'], write: (index: number) => string): string[] =>
  Array.from({ length: Number(LIGHTS) }, (_, index) => write(index));

/** The text of a stage, up to where the author's hook starts. */
export function stageSource({ defines, instanced = {}, ...program }: Program, stage: 'vert' | 'frag'): string {
  const switches = Object.entries(defines)
    .filter(([, value]) => value !== false && value !== undefined)
    .map(([name, value]) => `#define ML_${name} ${Number(value)}`);
  const extensions = stage === 'frag' ? ['#extension GL_OES_standard_derivatives : enable'] : [];
  return [...extensions, ...switches, common, ...program[stage], '']
    .join('\n')
    .replace(/EACH_LIGHT (.*?;)/, (_, statement: string) =>
      eachLight(defines, (index) => statement.replaceAll('LIGHT', `${index}`)).join(''),
    )
    .replace(/PER_(\w+)/g, (_, name: string) => (instanced[name] ? 'attribute' : 'uniform'));
}

let serial = 0;

/** A command whose every input is read from its props or, failing that, from what the whole frame shares. */
export function compile(regl: Regl, program: Program, shared: () => Props): DrawCommand {
  const [vert, frag] = [stageSource(program, 'vert'), stageSource(program, 'frag')];
  const fromProps = (name: string): unknown => regl.prop<Props, string>(name);
  const inputs: Record<string, Props> = { uniform: {}, attribute: {} };
  for (const [, kind, name, isArray] of `${vert}${frag}`.matchAll(/(uniform|attribute) \w+ (\w+)(\[)?/g)) {
    const keys = isArray ? eachLight(program.defines, (index) => `${name}[${index}]`) : [name];
    for (const key of keys) inputs[kind][key] = (_: unknown, props: Props) => props[key] ?? shared()[key];
  }
  for (const name of Object.keys(program.hooks?.uniforms ?? {})) {
    inputs.uniform[name] = (_: unknown, props: Props) => (props.hooks as Hooks).uniforms[name];
  }
  // regl frees a shader with the first program that goes, even if others share it, so no two may have the same text.
  const mark = `\n//${serial++}`;
  return regl({
    vert: vert + (program.hooks?.vertex ?? '') + mark,
    frag: frag + (program.hooks?.fragment ?? '') + mark,
    uniforms: inputs.uniform,
    attributes: inputs.attribute,
    ...Object.fromEntries(
      ['elements', 'primitive', 'offset', 'count', 'instances'].map((name) => [name, fromProps(name)]),
    ),
  });
}
