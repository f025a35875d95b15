import type { ImageTools } from '../../core/export/glb/images.js';
import { isCompressed } from '../../core/scene/material.js';
import type { SurfaceNode } from '../../core/scene/surface-node.js';
import type { Content } from '../content/content.js';
import { encodePng, TexelReader } from './texels.js';

/** Lends a writer the browser's help with the images of these contents. */
export async function withImageTools<Result>(
  contents: Content[],
  write: (tools: ImageTools) => Promise<Result>,
): Promise<Result> {
  const maps = contents.flatMap(({ node }) => [...((node as Partial<SurfaceNode>).images ?? [])]);
  const files = new Map(maps.map(([{ image: file }, decoded]) => [decoded, file]));
  const reader = new TexelReader();
  try {
    return await write({
      fileOf: (image) => files.get(image),
      read: async ({ image }) => (isCompressed(image) ? image.decode() : reader.read(image as ImageBitmap)),
      toPng: encodePng,
    });
  } finally {
    reader.close();
  }
}
