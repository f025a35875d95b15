// Authors write their hooks in GLSL ES 1.00, and our shaders are ES 3.00. Every change here keeps a line on its line.
import type { ShaderStage } from './shader.js';

export const AUTHOR_PREFIX = 'mlAuthor_';
/** Marks the end of the author's own lines. */
export const AFTER_HOOK = '\n#undef main\nvoid main() {';

/** Keywords, reserved words and built-in functions of ES 3.00 that are free names in ES 1.00. */
const NEW_WORDS = new RegExp(
  `^(${`layout centroid smooth case uint uvec[234] mat[234]x[234] [iu]?sampler\\w+ [iu]?image[123CB]\\w+ coherent restrict
    readonly writeonly resource atomic_uint noperspective patch sample subroutine common partition active filter
    a?(sin|cos|tan)h trunc round roundEven modf isnan isinf \\w+BitsTo\\w+ (un)?pack\\w+2x16 outerProduct transpose
    determinant inverse texture(Size|Proj|Lod|Offset|Grad)? texelFetch`.replace(/\s+/g, '|')})$`,
);
const DECLARED_NAME = /\b(?:void|float|int|bool|[ib]?vec[234]|mat[234]|struct|[A-Z]\w*)\s+(\w+)|,\s*(\w+)(?=\s*[=;,])/g;
const GLOBAL_WITH_VALUE = /^(\s*(?:(?:low|medium|high)p\s+)?(?!const\b)\w+\s+)(\w+\s*[=,][^]*)$/;
const CONSTANT_VALUE = /^(?:[\d\s.,()*/+-]|(?<=[\d.])e|[ib]?vec[234]|mat[234]|true|false)*$/;

/** The name under which the program knows something that the author has declared. */
export const nameInProgram = (name: string): string => (NEW_WORDS.test(name) ? AUTHOR_PREFIX + name : name);

/** Only declared names change, so that a hook may still call a function that ES 3.00 has added. */
function withFreeNames(code: string): string {
  const declared = new Set([...code.matchAll(DECLARED_NAME)].map(([, first, later]) => first ?? later));
  return code.replace(/\w+/g, (word) => (declared.has(word) ? nameInProgram(word) : word));
}

/** Splits at each separator that lies outside all brackets. A piece keeps its separator. */
function splitOutside(text: string, separator: RegExp): string[] {
  const pieces = [''];
  let depth = 0;
  for (const [token] of text.matchAll(/^[ \t]*#.*|[^]/gm)) {
    depth += '({['.includes(token) ? 1 : ')}]'.includes(token) ? -1 : 0;
    pieces[pieces.length - 1] += token;
    if (!depth && separator.test(token)) pieces.push('');
  }
  return pieces;
}

/** WebGL 1 let a global start from a uniform, as in `float t = 2.0 * time;`. ES 3.00 needs a function to set it. */
function withConstantGlobals(code: string): [code: string, setters: string] {
  const setters: string[] = [];
  const pieces = splitOutside(code, /[;}#]/).map((statement) => {
    const [, type, list] = (statement.endsWith(';') && GLOBAL_WITH_VALUE.exec(statement.slice(0, -1))) || [];
    const declarators = list ? splitOutside(list, /,/).map((each) => each.replace(/,$/, '')) : [];
    if (declarators.every((each) => CONSTANT_VALUE.test(each.replace(/^[^=]*=?/, '')))) return statement;
    const setter = `mlSetGlobals${setters.length}()`;
    setters.push(`${setter};`);
    const names = declarators.map((each) => /\w+/.exec(each)![0]);
    return `${type}${names.join()}; void ${setter} {${declarators.join(';')};}`;
  });
  return [pieces.join(''), setters.join('')];
}

/** `code` has no comments. The result ends in the stage's real `main`, since Firefox wants every varying declared before that. */
export function toEs300(code: string, stage: ShaderStage): string {
  const [declarations, setters] = withConstantGlobals(withFreeNames(code));
  const hook = declarations
    .replace(/^[ \t]*#[ \t]*extension\b.*/gm, '')
    .replace(/\bGL_OES_standard_derivatives\b/g, 'GL_ES')
    .replace(/\battribute\b/g, 'in')
    .replace(/\bvarying\b/g, stage === 'vert' ? 'out' : 'in');
  return `${hook.trimEnd()}${AFTER_HOOK}${setters} mlMain(); }`;
}
