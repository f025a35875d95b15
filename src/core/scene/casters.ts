import { idOf, oncePer } from '../identity.js';
import { transformSphere, type BoundingSphere } from '../math.js';
import { Batch, type Draw } from './draw-list.js';
import { tightSphereOf } from './fit.js';

/** Where a surface is transparent in places, it casts from this alpha up. */
const CASTING_ALPHA = 0.5;

function casts({ kind, drawable: { part, material } }: Batch): boolean {
  const { shading, noShadow, linearColor } = material;
  return (
    kind === 'surface' &&
    part!.primitive === 'triangles' &&
    shading !== 'bulb' &&
    !noShadow &&
    (!material.blended || linearColor[3] > 0)
  );
}

/** It is transparent all over, and takes only a part of the light. */
const isVeil = (draw: Draw): boolean => draw.blended && (draw as Batch).drawable.material.linearColor[3] < 1;

function solidPartOf(batch: Batch): Batch {
  const { drawable } = batch;
  const material = { ...drawable.material, blended: false, alphaCutoff: CASTING_ALPHA };
  return Object.assign(batch.as('surface', { ...drawable, material }), { blended: false });
}

/** What casts shadows, and a text that changes whenever those shadows may. Of the draws, only veils are blended. */
export const castersOf = oncePer((all: Draw[], time: number): { draws: Draw[]; state: string } => {
  const casting = all.filter((draw) =>
    draw instanceof Batch ? casts(draw) : !draw.blended && draw.bodies?.some((body) => casts(body) && !isVeil(body)),
  );
  const state = casting.map((draw) => {
    const moment = draw.nodes.some((node) => node.moves) && time;
    // Particles are listed afresh whenever anything changes.
    if (!(draw instanceof Batch)) return idOf(draw);
    const { drawable, instances, version, nodes, section, clip } = draw;
    const { mesh, material } = drawable;
    const shape = [idOf(drawable), mesh.versionOf('positions'), section, clip, material.hooks?.uniforms];
    return [idOf(instances), version, nodes.length, shape, moment];
  });
  const draws = casting.map((draw) => (draw.blended && !isVeil(draw) ? solidPartOf(draw as Batch) : draw));
  return { draws, state: JSON.stringify(state) };
});

/** One round each instance. A cloth's own is only where it is likely to be, so its vertices are asked. */
export function spheresOf(draw: Draw): BoundingSphere[] {
  if (!(draw instanceof Batch)) return [draw.sphere];
  const { nodes, spheres, drawable } = draw;
  return nodes[0].advance && !drawable.shape
    ? [transformSphere(nodes[0].world, tightSphereOf(drawable.mesh.data))]
    : spheres;
}
