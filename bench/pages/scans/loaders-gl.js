import { LASLoader } from '@loaders.gl/las';

/** It starts from the bytes in memory, and draws nothing. */
export async function parse({ url }) {
  const bytes = await (await fetch(url)).arrayBuffer();
  const start = performance.now();
  const { attributes } = await LASLoader.parse(bytes, LASLoader.options);
  const time = performance.now() - start;
  return { time, readTime: time, proof: attributes.POSITION.value.length / 3 };
}
