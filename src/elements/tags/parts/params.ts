import { folder, text, vector, withDetails } from '../../../core/params/kinds.js';
import type { ParamHost } from '../../../core/params/param.js';
import { surfaceParams, transformParams } from '../shared-params.js';

interface PartHost extends ParamHost {
  readonly content: { readonly fileColor?: string };
}

const { color, opacity, wireframe, edges, metalness, roughness, emissive, texture, normalMap, hidden } = surfaceParams;

export const partParams = {
  name: text(
    'A name or a path of the model’s parts. * stands for any text, and a last [2] for the second with that path.',
  ),
  material: text('The name of one of the model’s materials. * stands for any text. With name, only in those parts.'),
  // Any attribute that is there overrules earlier tags, even with its default.
  ...withDetails(
    { keepsDefault: true, folder: 'Surface' },
    {
      hidden,
      color: { ...color, show: ({ values, content }: PartHost) => values.color ?? content.fileColor },
      opacity,
      wireframe,
      edges,
      position: vector([0, 0, 0], 'Moves the part, in the model’s units.'),
      rotation: transformParams.rotation,
    },
  ),
  pivot: vector(null, 'The point that rotation turns about, in the model’s units. By default, the part’s centre.'),
  texture,
  metalness,
  roughness,
  emissive,
  normalMap,
};

export const dimensionParams = folder('Shape', {
  from: vector([0, 0, 0], 'Position of one end. Inside a mesh tag, it is in the model’s units.'),
  to: vector([1, 0, 0], 'Position of the other end.'),
  label: text('Text shown in place of the length.'),
  hidden,
});
