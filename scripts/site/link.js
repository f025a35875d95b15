import { deflateRawSync } from 'node:zlib';

/** The address of the playground with this markup in it, in the format that docs/playground.md describes. */
export const playgroundLink = (markup) => `playground.html#v1=${deflateRawSync(markup).toString('base64url')}`;
