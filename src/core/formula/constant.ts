import { evaluate } from './compile.js';
import { CONSTANTS } from './functions.js';
import { parse } from './parse.js';
import { namesIn, type Value } from './tree.js';
import { unknownName } from './unknown-name.js';

/** The value of a formula that has no variables. */
export function evaluateConstant(text: string): Value {
  const tree = parse(text);
  for (const [name, at] of namesIn(tree)) if (!CONSTANTS.has(name)) throw unknownName(name, [], at);
  return evaluate(tree, CONSTANTS);
}
