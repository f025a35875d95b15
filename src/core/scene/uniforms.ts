import { parseColor, toHex, type Rgba } from '../color.js';
import { readParam, type Param } from '../params/param.js';

export interface Uniform {
  name: string;
  param: Param;
  annotated: boolean;
}

export interface ScannedShader {
  /** The author's text without comments or a declaration of `time`, line for line. */
  code: string;
  uniforms: Uniform[];
  usesTime: boolean;
  /** False only when `shade` plainly returns an alpha of 1, so that it can skip blending. */
  transparent: boolean;
}

const NUMBER = String.raw`[+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?`;
const RANGE = new RegExp(String.raw`(${NUMBER})\s*\.\.\s*(${NUMBER})`, 'i');
const NUMBERS = new RegExp(NUMBER, 'gi');
const COLOR = /#[\da-f]{3,8}\b|\w+\([^)]*\)|[a-z]+/i;

function colorParam(type: string, before: string, after: string): Param | undefined {
  const called = /\bcolou?r\b/i.test(before);
  const written = COLOR.exec(after.replace(/^vec\d/, '') || before.replace(/[^#]*/, ''));
  const css = written?.index === 0 && parseColor(written[0]) ? written[0] : undefined;
  if (!/^vec[34]$/.test(type) || !(called || css)) return undefined;
  const channels = after
    .replace(/^vec\d/, '')
    .match(NUMBERS)
    ?.map(Number);
  const fromNumbers = channels && channels.length > 2 ? toHex([...channels, 1].slice(0, 4) as Rgba) : '#ffffff';
  return { kind: 'color', default: css ?? fromNumbers, help: '' };
}

/** Reads the comment after a declaration: `min..max = default`, or `color = default`; each part may be left out. */
function paramFor(type: string, note: string): Param | undefined {
  const [before, after = ''] = note.split('=').map((part) => part.trim());
  if (type === 'bool') return { kind: 'boolean', default: /^(true|1)\b/i.test(after || before), help: '' };
  const length = /^(float|int)$/.test(type) ? 1 : Number(/^vec([234])$/.exec(type)?.[1]);
  if (!length) return undefined;
  const color = colorParam(type, before, after);
  if (color) return color;

  const ends = RANGE.exec(before)?.slice(1).map(Number);
  const range = ends && { min: Math.min(...ends), max: Math.max(...ends) };
  const param: Param = { kind: length > 1 ? 'vector' : 'number', default: 0, help: '', ...range };
  Object.assign(param, length > 1 ? { length, uniform: true } : { integer: type === 'int' });
  const given = after
    .replace(/^vec\d/, '')
    .match(NUMBERS)
    ?.slice(0, length) ?? ['0'];
  param.default = readParam(param, '0').value;
  param.default = readParam(param, given.join(' ')).value;
  return param;
}

/** Finds the uniforms of an author's shader. Throws, naming the line, for one that cannot be given a value. */
export function scanShader(source: string): ScannedShader {
  const blank = (text: string): string => text.replace(/[^\n]/g, ' ');
  const text = source.replace(/\r\n?/g, '\n');
  const uniforms: Uniform[] = [];
  const code = text
    .replace(/\/\/.*|\/\*[^]*?(\*\/|$)/g, blank)
    .replace(
      /\buniform\s+(?:(?:low|medium|high)p\s+)?(\w+)\s+([\w\s,[\]]+);/g,
      (all, type: string, list: string, at: number) => {
        const note = /^[ \t]*\/\/(.*)/.exec(text.slice(at + all.length))?.[1] ?? '';
        const names = list.split(',').map((name) => name.trim());
        if (names.join() === 'time') return blank(all);
        for (const name of names) {
          const param = name.includes('[') ? undefined : paramFor(type, note);
          if (!param) {
            const line = text.slice(0, at).split('\n').length;
            throw new Error(`line ${line}: the uniform ${name} must be one float, int, bool, vec2, vec3 or vec4`);
          }
          // Two names with no semicolon between them are the compiler's to report.
          if (!/\s/.test(name))
            uniforms.push({ name, annotated: !!note.trim(), param: { ...param, folder: 'Shader' } });
        }
        return all;
      },
    );
  const results = code.replace(/^[^]*?\bvec4\s+shade\b/, '').match(/\breturn\b[^;]*/g) ?? [];
  const transparent = results.some((result) => !/^return\s+vec4\s*\((?![^]*vec4)[^]*,\s*1\.?0*\s*\)\s*$/.test(result));
  return { code, uniforms, usesTime: /\btime\b/.test(code), transparent };
}
