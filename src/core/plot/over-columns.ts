import { Sampler, type BoundFormula } from '../formula/sampler.js';
import { FormulaError, namesIn } from '../formula/tree.js';

/** A value for each row or vertex. With `labels`, each is the place of a text among those. */
export interface Values {
  values: Float64Array | Float32Array;
  labels?: string[];
}

/** A formula's number for each row. `names` are those that `valuesOf` knows, of which there must be one at least. */
export function overColumns(
  { tree, known }: BoundFormula,
  names: string[],
  valuesOf: (name: string) => Values,
): Float64Array {
  const used = namesIn(tree);
  // A formula that reads nothing still needs to know how many rows there are.
  const free = names.filter((name, index) => !index || used.has(name));
  const columns = free.map(valuesOf);
  const sampler = new Sampler(tree, free, known, { texts: free.filter((_, index) => columns[index].labels) });
  if (sampler.givesVector) throw new FormulaError('a number is needed, but this is a vector.');
  const inputs = columns.map(({ values, labels }, index) => {
    const codes = used.has(free[index]) && labels?.map((label) => sampler.codeOf(label));
    return codes ? values.map((place) => codes[place] ?? NaN) : values;
  });
  return sampler.at(inputs)[0];
}
