import { choice, color, flag, folder, integer, number, url, vector } from '../../../core/params/kinds.js';
import type { ParamHost } from '../../../core/params/param.js';
import type { ContentHost } from '../../content/content.js';
import { fragmentShaderParams, noShadow, transformParams } from '../shared-params.js';

/** A fountain that is given no colour, texture or mesh runs from one colour to another. */
export const isBare = ({ values }: ParamHost): boolean => !(values.color || values.texture || values.src);

const BARE_END = '#35d6c860';

export const particleParams = {
  ...folder('Emitter', {
    count: integer(6000, 'Number of particles.', { min: 0, max: 2e6, slider: [0, 1e5] }),
    lifetime: number(2, 'Lifetime of each particle, in seconds.', { min: 0.001, max: 1e5, slider: [0.1, 10] }),
    stagger: number(null, 'Time over which births are spread. By default, the lifetime.', {
      min: 0,
      max: 1e5,
      slider: [0, 10],
      read: ({ values }) => values.stagger ?? values.lifetime,
    }),
    once: flag('Particles stay dead at the end of their life.', {
      // By now they may all be dead.
      beforeEdit: (host: ContentHost, once) => once && host.content?.stage?.viewer.rewind(),
    }),
    seed: integer(1, 'Picks another random pattern.', { slider: [0, 100] }),
  }),
  ...folder('Motion', {
    speed: number(4, 'Speed of a particle at birth.', { min: 0, slider: [0, 12] }),
    direction: vector([0, 1, 0], 'Axis of the cone.'),
    spread: number(11, 'Half-angle of the cone.', { min: 0, max: 180 }),
    variation: number(0.14, 'Fraction by which the speed may be lower, at random.', { min: 0, max: 1 }),
    gravity: vector([0, -3.7, 0], 'Acceleration of gravity, in the axes of the parent.'),
    tumble: number(0, 'Speed at which mesh particles turn, in degrees a second.', {
      slider: [0, 360],
      when: ({ values }) => !!values.src,
    }),
  }),
  ...folder('Appearance', {
    size: number(0.04, 'Diameter of a particle in world units.', { min: 0, slider: [0, 0.3] }),
    color: color(null, 'Colour of a particle at birth.', {
      suggested: '#1f6fff',
      // The end that the panel shows stays, although an unset one would now follow the colour.
      beforeEdit: (host) => isBare(host) && !host.values.colorEnd && host.edit('colorEnd', BARE_END),
    }),
    colorEnd: color(
      null,
      'Colour at the end of life. Give it an alpha to fade. By default, the colour does not change.',
      {
        suggested: BARE_END,
        alpha: true,
        show: ({ values }) => values.colorEnd ?? values.color,
      },
    ),
    blend: choice(['normal', 'add'], 'Whether particles cover each other or add up.'),
    texture: url('URL of an image for each particle.'),
    src: url('URL of a mesh for each particle.'),
    noShadow,
  }),
  ...fragmentShaderParams,
  ...transformParams,
};
