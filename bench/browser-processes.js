import { setTimeout } from 'node:timers/promises';
import { peakMemory } from './peak-memory.js';
import { sum } from './statistics.js';

const POLL_MS = 250;
const MAX_POLLS = 16;
const IDLE_SHARE_OF_A_CORE = 0.15;

async function processesOf(browser) {
  const session = await browser.target().createCDPSession();
  return (await session.send('SystemInfo.getProcessInfo')).processInfo;
}

/** The sum of each process's peak, in MB. */
export const peakOfProcesses = async (browser) =>
  sum((await processesOf(browser)).map(({ id }) => peakMemory(id) || 0)) || NaN;

/** A browser goes on starting up after its first page is ready, which would be charged to the work. */
export async function untilIdle(browser) {
  let before = -Infinity;
  for (let poll = 0; poll < MAX_POLLS; poll++) {
    const cpuMs = 1000 * sum((await processesOf(browser)).map(({ cpuTime }) => cpuTime));
    if (Math.abs(cpuMs - before) < POLL_MS * IDLE_SHARE_OF_A_CORE) return;
    before = cpuMs;
    await setTimeout(POLL_MS);
  }
}
