import { evaluate } from './compile.js';
import { CONSTANTS } from './functions.js';
import { parse } from './parse.js';
import type { Value } from './tree.js';
import { unknownName } from './unknown-name.js';

/** The value of a formula that has no variables. */
export function evaluateConstant(text: string): Value {
  return evaluate(parse(text), (name) => {
    if (!CONSTANTS.has(name)) throw unknownName(name, []);
    return CONSTANTS.get(name)!;
  });
}
