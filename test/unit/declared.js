import { CONSTANTS } from '../../src/core/formula/functions.ts';
import { evaluate } from '../../src/core/formula/compile.ts';
import { parse } from '../../src/core/formula/parse.ts';
import { readSignature } from '../../src/core/formula/tokens.ts';

/** Stands for a page's declarations, as `{ k: 2, 'f(x)': 'k x', a: '=2k' }`. Gives the function that reads a formula there. */
export function declared(declarations = {}) {
  const known = new Map(CONSTANTS);
  const kindOf = (name) =>
    known.has(name) ? (known.get(name).definition?.parameters ? 'function' : 'variable') : undefined;
  for (const [signature, given] of Object.entries(declarations)) {
    const { name, parameters } = readSignature(signature);
    const definition = (parameters || given[0] === '=') && {
      tree: parse(given, kindOf),
      known: new Map(known),
      parameters,
    };
    known.set(
      name,
      definition ? { definition, value: parameters ? 0 : evaluate(definition.tree, known) } : { value: given },
    );
  }
  return (text) => ({ tree: parse(text, kindOf), known });
}
