const ids = new WeakMap<object, number>();
let lastId = 0;

/** A number that stands for an object in a text key. */
export function idOf(object: object | undefined): number {
  if (!object) return 0;
  if (!ids.has(object)) ids.set(object, ++lastId);
  return ids.get(object)!;
}

/** `compute`, run once for each object that it is given first. */
export function oncePer<Key extends object, Value, Rest extends unknown[] = []>(
  compute: (key: Key, ...rest: Rest) => Value,
): (key: Key, ...rest: Rest) => Value {
  const results = new WeakMap<Key, Value>();
  return (key, ...rest) => {
    if (!results.has(key)) results.set(key, compute(key, ...rest));
    return results.get(key)!;
  };
}
