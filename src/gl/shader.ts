import type { Hooks } from '../core/scene/material.js';
import common from '../shaders/common.glsl';

/** A named piece of GLSL, for either stage or both. */
export interface Chunk {
  name: string;
  vert?: string;
  frag?: string;
  /** Chunks of a higher order come later in the text. Left out: 0. */
  order?: number;
}

/** One pair of shaders. */
export interface Variant {
  /** In the order of the text. The last holds `main`. */
  chunks: Chunk[];
  /** Each becomes `#define ML_<NAME> value`, unless false or left out. */
  defines: Record<string, boolean | number | string | undefined>;
  hooks?: Pick<Hooks, 'vertex' | 'fragment'>;
}

export type ShaderStage = 'vert' | 'frag';

function defineLines({ defines }: Variant): string {
  let lines = '';
  for (const name in defines) {
    const value = defines[name] ?? false;
    if (value !== false) lines += `#define ML_${name} ${value}\n`;
  }
  return lines;
}

/** The same for two variants just when they have the same text. */
export const variantKey = (variant: Variant): string =>
  [variant.chunks.map(({ name }) => name), defineLines(variant), variant.hooks?.vertex, variant.hooks?.fragment].join(
    '\0',
  );

/** The text of a stage, up to where the author's hook starts. */
export const stageSource = (variant: Variant, stage: ShaderStage): string =>
  [
    '#version 300 es',
    defineLines(variant),
    variant.hooks?.[stage === 'vert' ? 'vertex' : 'fragment'] ? '#define main mlMain' : '',
    common,
    stage === 'frag' ? 'layout(location = 0) out vec4 mlFragColor;' : '',
    ...[...variant.chunks].sort((a, b) => (a.order ?? 0) - (b.order ?? 0)).map((chunk) => chunk[stage]),
    '',
  ].join('\n');
