const ids = new WeakMap<object, number>();
let lastId = 0;

/** A number that stands for an object in a text key. */
export function idOf(object: object | undefined): number {
  if (!object) return 0;
  if (!ids.has(object)) ids.set(object, ++lastId);
  return ids.get(object)!;
}

/** `compute`, run once for each object that it is given. */
export function oncePer<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const results = new WeakMap<Key, Value>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key)!;
  };
}
