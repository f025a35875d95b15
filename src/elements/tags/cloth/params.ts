import { choice, folder, integer, number, vector } from '../../../core/params/kinds.js';
import { sheetParams, surfaceColor, surfaceParams } from '../shared-params.js';

const CLOTH_SIZE = { min: 0.01, max: 1000 };

export const clothParams = {
  width: { ...sheetParams.width, ...CLOTH_SIZE },
  depth: { ...sheetParams.depth, ...CLOTH_SIZE },
  ...folder('Shape', {
    segments: integer(32, 'Number of cells along each side.', { min: 1, max: 128, slider: [2, 64] }),
    pins: choice(
      ['two-corners', 'none', 'corners', 'edge'],
      'Part of the cloth that is held. The edge and its corners are at −z.',
    ),
  }),
  ...folder('Physics', {
    gravity: vector([0, -9.81, 0], 'Acceleration of gravity, in the axes of the world.', { min: -100, max: 100 }),
    wind: vector([0, 0, 0], 'Velocity of the air, in the axes of the world.', { min: -50, max: 50 }),
    stiffness: number(1, 'Resistance to stretch and shear.', { min: 0, max: 1 }),
    bending: number(0.1, 'Resistance to folding.', { min: 0, max: 1 }),
    friction: number(0.5, 'Friction against the shapes that it touches.', { min: 0, max: 1 }),
  }),
  ...surfaceParams,
  color: surfaceColor('#e2654f'),
};
