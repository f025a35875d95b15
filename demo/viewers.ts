/** Selects every tag that has a canvas. */
export const VIEWERS = 'scene-viewer, mesh-viewer, sphere-viewer, particle-viewer';
