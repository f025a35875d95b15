import { readFileSync } from 'node:fs';
import { availableParallelism, cpus, totalmem } from 'node:os';
import { join } from 'node:path';
import { describeChrome } from '../scripts/lib/browsers.js';

const PEERS = Object.keys(JSON.parse(readFileSync(join(import.meta.dirname, 'package.json'), 'utf8')).devDependencies);

function withVersion(name) {
  const { version } = JSON.parse(readFileSync(join(import.meta.dirname, 'node_modules', name, 'package.json'), 'utf8'));
  return `${name} ${version}`;
}

/** A sentence on the hardware and the versions. */
export async function conditions() {
  const hardware = `${availableParallelism()} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  return `${hardware}; Node ${process.versions.node}; ${await describeChrome()}; ${PEERS.map(withVersion).join(', ')}.`;
}
