import { choice, color, flag, folder, number, text, url, vector } from '../../core/params/kinds.js';
import type { Param } from '../../core/params/param.js';
import type { ContentHost } from '../content/content.js';
import { printUniforms, uniformsOf } from '../uniforms.js';

export const LIGHT_INTENSITY = { min: 0, max: 1e24, slider: [0, 600] } satisfies Partial<Param>;

export const transformParams = folder('Transform', {
  position: vector([0, 0, 0], 'Position in the parent.'),
  rotation: vector([0, 0, 0], 'Rotation in degrees about x, then y, then z.', { slider: [-180, 180] }),
  scale: vector([1, 1, 1], 'Scale: one factor, or one for each axis.', { uniform: true, slider: [0, 3] }),
  basis: {
    kind: 'points',
    count: 3,
    default: null,
    help: 'The three points that the unit x, y and z go to, as "1 0 0, 1 1 0, 0 0 1". It comes before `scale`.',
    when: ({ values }) => !!values.basis,
  },
  spin: vector([0, 0, 0], 'Speed of rotation about each axis, in degrees a second.', { slider: [-180, 180] }),
  hidden: flag('Leaves the object and its children out of the picture.', {
    // On a viewer it is the page's own attribute, which would take the panel away too.
    when: (host: ContentHost) => host.content?.stage?.viewer !== host,
  }),
});

export const fragmentShaderParams = {
  fragmentShader: text('GLSL with a shade() function.'),
  uniforms: text('Values for the shaders’ uniforms, as "height: 0.5; tint: red".', {
    compound: true,
    isFormula: (text) => /[:=]\s*=/.test(text),
    read: uniformsOf,
    print: printUniforms,
  }),
};

export const surfaceColor = (suggested: string): Param<string | null> => ({
  ...color(null, 'Colour of the surface. It replaces a file’s own colours, and multiplies a texture.', { suggested }),
  folder: 'Surface',
});

export const noShadow = flag('The object neither casts shadows nor receives them.');

const FRACTION = { min: 0, max: 1, suggested: 0.5 };

export const surfaceParams = {
  color: surfaceColor('#6fa3ef'),
  ...folder('Surface', {
    wireframe: flag('Draws only the edges, also those on the far side.'),
    edges: flag('Draws edges over the shaded surface.'),
    shading: choice(
      ['smooth', 'flat', 'unlit', 'normals', 'uv', 'lambert'],
      'How the surface is shaded. With lambert it is matte, whatever its material.',
    ),
    opacity: number(1, 'Opacity, from transparent to solid.', { min: 0, max: 1 }),
    showNormals: flag('Draws a short line along each vertex normal.'),
    texture: url('URL of an image for the surface.'),
    noShadow,
  }),
  ...folder('Material', {
    metalness: number(null, 'Metalness, from paint to bare metal. Setting it makes the surface physical.', FRACTION),
    roughness: number(null, 'Roughness, from mirror to matte. Setting it makes the surface physical.', FRACTION),
    emissive: color(null, 'Colour of the light that the surface gives off.', { suggested: '#000' }),
    normalMap: url('URL of a normal map, with green pointing up the image.'),
  }),
  ...folder('Lines', {
    edgeAngle: number(
      null,
      'Edges and the wireframe show only borders, silhouettes, and edges sharper than this angle.',
      {
        min: 0,
        max: 180,
        suggested: 30,
      },
    ),
    lineWidth: number(1, 'Width of lines in CSS pixels.', { min: 0, max: 100, slider: [0, 8] }),
    lineColor: color(null, 'Colour of lines. By default, it suits the surface.', { suggested: '#14213d' }),
  }),
  vertexShader: text('GLSL with a displace() function.'),
  ...fragmentShaderParams,
  ...transformParams,
};

export const sheetParams = folder('Shape', {
  width: number(2, 'Size along x.', { min: 1e-6, slider: [0.1, 10] }),
  depth: number(2, 'Size along z.', { min: 1e-6, slider: [0.1, 10] }),
});
