import { integer, text } from '../../../core/params/kinds.js';

export const valueParams = {
  of: text('The formula to show. The = is optional.', { isFormula: () => true }),
  digits: integer(2, 'Number of decimals shown.', { min: 0, max: 20 }),
};
