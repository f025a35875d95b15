import { readFileSync } from 'node:fs';

/** The most that a process has had resident, in MB. NaN where the system is not Linux, or the process has ended. */
export function peakMemory(pid) {
  try {
    return (readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)[1] * 1024) / 1e6;
  } catch {
    return NaN;
  }
}
