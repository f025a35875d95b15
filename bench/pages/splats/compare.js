import { bytesOf } from '../pixels.js';
import { still as ours } from './meshlight.js';
import { still as theirs } from './spark.js';

/** The mean difference from Spark's picture of `url`, on black, over the pixels that either covers. */
export async function difference({ url, ours: ourUrl = url }) {
  const a = bytesOf((await ours({ url: ourUrl }))()[0]);
  const b = bytesOf((await theirs({ url }))()[0]);
  let [sum, covered] = [0, 0];
  for (let at = 0; at < a.length; at += 4) {
    if (!a[at + 3] && !b[at + 3]) continue;
    covered++;
    for (let i = at; i < at + 3; i++) sum += Math.abs(a[i] * a[at + 3] - b[i] * b[at + 3]) / 255;
  }
  return { difference: sum / covered / 3, proof: covered };
}
