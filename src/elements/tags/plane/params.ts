import { folder, integer } from '../../../core/params/kinds.js';
import { sheetParams, surfaceColor, surfaceParams } from '../shared-params.js';

export const planeParams = {
  ...sheetParams,
  ...folder('Shape', {
    segments: integer(1, 'Number of cells along each side.', { min: 1, max: 2048, slider: [1, 128] }),
  }),
  ...surfaceParams,
  color: surfaceColor('#d5d9e0'),
};
