import type { DrawCommand, Elements, Regl } from 'regl';
import type { Primitive } from '../core/geometry/types.js';
import { stageSource, type Variant } from './shader.js';

/** Values by their names in GLSL. */
export type Inputs = Record<string, unknown>;

/** A variant with its inputs. */
export interface Shader extends Variant {
  attributes: Inputs;
  uniforms: Inputs;
}

export interface DrawCall extends Shader {
  elements: Elements | null;
  primitive: Primitive;
  offset: number;
  count: number;
  /** regl reads a negative number as "not instanced". */
  instances: number;
}

/** Adds to a shader. The new chunks go first, so that `main` can call them. */
export function extend<Extended extends Shader>(shader: Extended, addition: Partial<Shader> = {}): Extended {
  if (addition.chunks) shader.chunks = [...addition.chunks, ...shader.chunks];
  Object.assign(shader.defines, addition.defines);
  Object.assign(shader.attributes, addition.attributes);
  Object.assign(shader.uniforms, addition.uniforms);
  return shader;
}

const gettersFor = (names: string[], get: (call: DrawCall, name: string) => unknown): Inputs =>
  Object.fromEntries(names.map((name) => [name, (_: unknown, call: DrawCall) => get(call, name)]));

let serial = 0;

/**
 * A command for all calls of the variant that `first` has. A uniform that a call lacks is read from `shared`. The first
 * call must feed all that the program reads, so its inputs name those of every later one.
 */
export function compile(regl: Regl, first: DrawCall, shared: () => Inputs): DrawCommand {
  // regl frees a shader with the first program that goes, even if others share it, so no two may have the same text.
  const mark = `\n//${serial++}`;
  return regl({
    vert: stageSource(first, 'vert') + (first.hooks?.vertex ?? '') + mark,
    frag: stageSource(first, 'frag') + (first.hooks?.fragment ?? '') + mark,
    uniforms: gettersFor(
      Object.keys({ ...shared(), ...first.uniforms }),
      (call, name) => call.uniforms[name] ?? shared()[name],
    ),
    attributes: gettersFor(Object.keys(first.attributes), (call, name) => call.attributes[name]),
    ...gettersFor(
      ['elements', 'primitive', 'offset', 'count', 'instances'],
      (call, name) => call[name as keyof DrawCall],
    ),
  });
}
