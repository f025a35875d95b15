export const MAX_LIGHTS = 32;
export const MAX_SHADOWED_LIGHTS = 4;
