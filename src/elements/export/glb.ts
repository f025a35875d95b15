import type { ExportedScene } from '../../core/export/exported.js';
import { writeGlb } from '../../core/export/glb/write-glb.js';
import { isCompressed } from '../../core/scene/material.js';
import type { SurfaceNode } from '../../core/scene/surface-node.js';
import type { Content } from '../content/content.js';
import { encodePng, TexelReader } from './texels.js';

/** Writes GLB with the browser's help for its images. `metres` is the length of one unit of the scene. */
export async function writeWithImages(scene: ExportedScene, contents: Content[], metres: number): Promise<Uint8Array> {
  const maps = contents.flatMap(({ node }) => [...((node as Partial<SurfaceNode>).images ?? [])]);
  const files = new Map(maps.map(([{ image: file }, decoded]) => [decoded, file]));
  const reader = new TexelReader();
  try {
    return await writeGlb(scene, metres, {
      fileOf: (image) => files.get(image),
      read: async ({ image }) => (isCompressed(image) ? image.decode() : reader.read(image as ImageBitmap)),
      toPng: encodePng,
    });
  } finally {
    reader.close();
  }
}
