/** Made by scripts/studio during the build. */
declare module 'meshlight:studio' {
  const studio: {
    /** 255 times the square root of each texel's radiance, for the atlas's levels from 2 on. */
    blurred: number[][];
    /** Squares of bytes: the four channels of the specular lobe's table, then the albedo of sheen. */
    tables: number[][];
  };
  export default studio;
}
