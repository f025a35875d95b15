type Numbers = Float32Array | Float64Array | Uint32Array | Uint16Array | Uint8Array;

/** A growing list of rows of numbers, in one typed array. */
export class Column<Store extends Numbers> {
  /** Rises when the numbers may have changed since they were last read. */
  version = 0;
  count: number;

  constructor(
    public store: Store,
    readonly width: number,
  ) {
    this.count = store.length / width;
  }

  /** The rows in use: the very array that was given, while it has not grown. */
  get numbers(): Store {
    const length = this.count * this.width;
    return length === this.store.length ? this.store : (this.store.subarray(0, length) as Store);
  }

  /** Makes room for one more row, and returns its index. */
  grow(): number {
    if ((this.count + 1) * this.width > this.store.length) {
      const larger = new (this.store.constructor as new (length: number) => Store)((this.count * 2 + 16) * this.width);
      larger.set(this.store);
      this.store = larger;
    }
    return this.count++;
  }

  /** A row for each of `count` vertices, with `filler` where there are too few; nothing if there are none. */
  padded(count: number, filler: number): Store | undefined {
    if (!this.count) return undefined;
    if (this.count >= count) return this.store.subarray(0, count * this.width) as Store;
    const padded = new (this.store.constructor as new (length: number) => Store)(count * this.width);
    padded.fill(filler).set(this.numbers);
    return padded;
  }
}
