export const DISTANCE = 3.2;
