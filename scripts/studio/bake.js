// The contents of `meshlight:studio`.
import { STUDIO_SHARPEST } from '../../src/core/environment/atlas.ts';
import { prefilter } from '../../src/core/environment/prefilter.ts';
import { roomLight } from '../../src/core/environment/room.ts';
import { blankSky, directionAt } from '../../src/core/environment/sky.ts';
import { brdfTables } from './brdf-tables.js';

const sky = blankSky(256, 128);
for (let pixel = 0; pixel < sky.width * sky.height; pixel++) {
  const direction = directionAt(
    ((pixel % sky.width) + 0.5) / sky.width,
    (Math.floor(pixel / sky.width) + 0.5) / sky.height,
  );
  sky.rgb.fill(roomLight(direction), pixel * 3, pixel * 3 + 3);
}

const { levels } = prefilter(sky, STUDIO_SHARPEST);

/** The room is grey, so one channel is enough. The atlas holds the square root of the radiance, in steps of 1/255. */
export const blurred = levels
  .slice(2)
  .map((rgb) => [...rgb].filter((_, at) => at % 3 === 0).map((radiance) => Math.round(255 * Math.sqrt(radiance))));

export const tables = brdfTables();
