import { ANY_SIZE, number, text } from '../../../core/params/kinds.js';
import { readParam, type Param } from '../../../core/params/param.js';

/** Between two bare numbers, a comma is more likely a decimal one: the formula's message says what to write. */
const DECIMAL_COMMA = /^\s*-?\d+,\d+\s*$/;

const value: Param<number | number[] | boolean> = {
  kind: 'value',
  default: 0,
  help: 'A number, a vector, true or false, a colour, or a formula.',
  ...ANY_SIZE,
  declares: ({ values }) => values.name,
  isFormula: (text) => !!readParam(value, text).problem || DECIMAL_COMMA.test(text),
};

export const varParams = {
  name: text('The name that formulas use or, for a function, the name and its parameters, as f(x, y).'),
  value,
  min: number(null, 'Lower end of the slider.', ANY_SIZE),
  max: number(null, 'Upper end of the slider.', ANY_SIZE),
  step: number(null, 'Step of the slider.', { ...ANY_SIZE, min: 0 }),
};
