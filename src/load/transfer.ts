/** The memory of all the typed arrays in a task or a result, to be moved between threads in place of a copy. */
export function buffersIn(value: unknown, found = new Set<ArrayBuffer>()): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) found.add(value.buffer as ArrayBuffer);
  else if (value && typeof value === 'object') {
    for (const inner of value instanceof Map ? value.values() : Object.values(value)) buffersIn(inner, found);
  }
  return found;
}
