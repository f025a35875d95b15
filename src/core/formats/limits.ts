export const MAX_FILE_BYTES = 2 ** 30;
/** After instancing. Lines and points count as the share of a triangle that their corners make. */
export const MAX_TRIANGLES = 50_000_000;
export const MAX_INDICES = MAX_TRIANGLES * 3;
export const MAX_NODE_DEPTH = 1000;

export const TOO_LARGE = 'it is larger than the limit of 1 GiB';
export const TOO_MANY_TRIANGLES = 'the model has more than the limit of 50 million triangles (or 150 million points)';
