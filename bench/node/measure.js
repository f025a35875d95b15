import { peakMemory } from '../peak-memory.js';

/** Resolves to what `work` gives, and its cost. CPU time counts every thread, the garbage collector's too. */
export async function measure(work) {
  const [cpuBefore, start] = [process.cpuUsage(), performance.now()];
  const result = await work();
  const time = performance.now() - start;
  const { user, system } = process.cpuUsage(cpuBefore);
  // On Linux, maxRSS starts from that of the parent process.
  const memory = peakMemory(process.pid) || (process.resourceUsage().maxRSS * 1024) / 1e6;
  return [result, { time, cpu: (user + system) / 1000, memory }];
}

/** Shows that a side made the whole surface. Without `indices`, the corners come in order. */
export function checkedArea({ positions, indices }, triangles) {
  const corners = indices?.length ?? positions.length / 3;
  if (corners !== triangles * 3) throw new Error(`There are ${corners / 3} triangles, not ${triangles}.`);
  const at = (corner, axis) => positions[(indices ? indices[corner] : corner) * 3 + axis];
  let area = 0;
  for (let first = 0; first < corners; first += 3) {
    const edge = (to, axis) => at(first + to, axis) - at(first, axis);
    const cross = (a, b) => edge(1, a) * edge(2, b) - edge(1, b) * edge(2, a);
    area += Math.sqrt(cross(1, 2) ** 2 + cross(2, 0) ** 2 + cross(0, 1) ** 2) / 2;
  }
  return area;
}

export const arraysOf = ({ attributes, index }) => ({ positions: attributes.position.array, indices: index?.array });
