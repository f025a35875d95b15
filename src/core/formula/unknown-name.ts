import { didYouMean, nearest } from '../suggest.js';
import { CALCULUS, CONSTANTS, FUNCTIONS, LOOPS } from './functions.js';
import { FormulaError } from './tree.js';

const LONGEST_LIST = 50;
/** The functions whose names are words. The others are abbreviations, one letter away from other functions. */
const WORD = /^(?!a(rc)?(sin|cos|tan|sec|csc|cot))[a-z]{5,}$/;

const lettersOf = (name: string): string => [...name.toLowerCase()].sort().join('');

/** `sni` and `crss` are slips for a function. `sinc` and `det` are other functions, which `sin` and `dot` cannot replace. */
function functionMeant(name: string): string | undefined {
  const candidates = [...FUNCTIONS.keys(), ...CALCULUS, ...LOOPS].filter(
    (each) => WORD.test(each) || lettersOf(each) === lettersOf(name),
  );
  return nearest(name, candidates, 1);
}

/** Says that a name has no declaration, and what may have been meant among the `declared` and the `free` ones. */
export function unknownName(name: string, declared: string[], at?: number, free: string[] = []): FormulaError {
  if (FUNCTIONS.has(name)) return new FormulaError(`${name} needs brackets, as in ${name}(x).`, at);
  declared = [...free, ...declared];
  const isProduct = name.length > 1 && [...name].every((letter) => declared.includes(letter));
  // Any name of one or two letters is a single slip away from many others.
  const variable = nearest(name, [...declared, ...CONSTANTS.keys()], name.length < 3 ? 0 : undefined);
  const meant = isProduct ? [...name].join(' ') : (variable ?? functionMeant(name));
  const hint = didYouMean(meant) || ' Declare it with <scene-var>.';
  const own = free.length ? ` Its own names are ${free.slice(0, LONGEST_LIST).join(', ')}.` : '';
  return new FormulaError(`${name} is an unknown name.${hint}${own}`, at);
}
