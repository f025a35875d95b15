import type { Hooks } from '../core/scene/material.js';
import { Device } from './device.js';
import { extend } from './draw-call.js';
import { AFTER_HOOK, AUTHOR_PREFIX } from './es100-hooks.js';
import { DISPLACE } from './features/displace.js';
import { prepareGeneratedCode } from './generated-code.js';
import { loadModule } from './modules.js';
import { stageSource } from './shader.js';
import { surfaceVariant } from './surface.js';

const STAGES = [
  {
    stage: 'vert',
    hook: 'vertex',
    needs: 'vec3 displace(vec3 position, vec3 normal, vec2 uv)',
    defines: /\bdisplace\s*\(/,
  },
  { stage: 'frag', hook: 'fragment', needs: 'vec4 shade(Surface s)', defines: /\bshade\s*\(/ },
] as const;

/** Rewrites a compiler's first complaint to count lines in the author's own text. */
function explain(log: string, linesBefore: number, authorLines: number, needs: string): string {
  const [, number, problem = log.trim()] = /ERROR: \d+:(\d+): *(.*)/.exec(log) ?? [];
  const line = Number(number) - linesBefore;
  if (line > 0) return `line ${Math.min(line, authorLines)}: ${problem}`;
  return /undefined function|function definition|missing/i.test(log) ? `it must define ${needs}` : problem;
}

/** Compiles an author's hooks in their surroundings. regl's unchecked build would say nothing of a fault. */
export async function checkHooks(hooks: Hooks): Promise<void> {
  await Promise.all([prepareGeneratedCode(), loadModule('displace')]);
  const { gl } = Device.get();
  const surface = { ...surfaceVariant({ shading: 'smooth', hooks }, 1), attributes: {}, uniforms: {} };
  if (hooks.vertex) extend(surface, DISPLACE);
  const program = gl.createProgram();
  let fault: string | undefined;
  for (const { stage, hook, needs, defines } of STAGES) {
    const [before, own = ''] = [stageSource(surface, stage), hooks[hook]];
    const shader = gl.createShader(stage === 'vert' ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
    if (!shader) break;
    gl.shaderSource(shader, before + own);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) {
      const log = gl.getShaderInfoLog(shader) ?? '';
      const problem = defines.test(own)
        ? explain(log, before.split('\n').length - 1, own.split(AFTER_HOOK)[0].split('\n').length, needs)
        : `it must define ${needs}`;
      fault ??= `The ${hook} shader does not compile: ${problem}`;
    }
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  if (!fault && !gl.isContextLost()) {
    WebGL2RenderingContext.prototype.linkProgram.call(gl, program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS))
      fault = `The shaders do not link: ${gl.getProgramInfoLog(program)?.trim()}`;
  }
  gl.deleteProgram(program);
  if (gl.isContextLost()) return checkHooks(hooks);
  if (fault) throw new Error(fault.replaceAll('\0', '').replaceAll(AUTHOR_PREFIX, ''));
}
