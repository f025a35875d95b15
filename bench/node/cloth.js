import { measure } from './measure.js';

async function timeCloth(side) {
  const work = await import('../../.cache/bench/code/cloth.js');
  const [{ milliseconds, stretch }, { cpu, memory }] = await measure(work[side]);
  return { time: milliseconds, cpu, memory, proof: stretch };
}

export const meshlight = () => timeCloth('ours');
export const verlet = () => timeCloth('peer');
