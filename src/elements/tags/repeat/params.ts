import { folder, text, url } from '../../../core/params/kinds.js';
import { transformParams } from '../shared-params.js';

export const repeatParams = {
  ...folder('Copies', {
    range: text('Names with their ends, as "i: 1..n; j: 1..i". There is a copy for each whole value.'),
    src: url('URL of a table: CSV, TSV, XYZ, JSON or .npy. There is a copy for each row, and its columns are names.'),
    where: text('Draws only the copies for which this condition is true.'),
  }),
  ...transformParams,
};
