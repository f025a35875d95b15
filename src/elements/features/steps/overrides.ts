import { ParamElement } from '../../param-element.js';

/** Values by tag and parameter. */
export class ValueTable extends Map<ParamElement, Map<string, unknown>> {
  put(element: ParamElement, name: string, value: unknown): void {
    if (value !== undefined) this.set(element, (this.get(element) ?? new Map<string, unknown>()).set(name, value));
  }

  /** The value here, or else the markup's. */
  present(element: ParamElement, name: string): unknown {
    return this.get(element)?.get(name) ?? element.layers.underlying(name);
  }
}

/** What a tag fades by. Those that have neither, such as axes, switch. */
const FADED_BY = ['opacity', 'intensity'];

/** Lets that fraction show of each tag, and of all within it. */
export function fade(values: ValueTable, fractions: Map<ParamElement, number>): void {
  for (const [faded, fraction] of fractions) {
    values.put(faded, 'hidden', false);
    for (const element of [faded, ...faded.querySelectorAll('*')]) {
      if (!(element instanceof ParamElement)) continue;
      const name = FADED_BY.find((each) => each in element.table);
      // A part has its model's opacity, unless it has one of its own.
      const follows =
        element !== faded && element.localName === 'scene-part' && values.present(element, 'opacity') === 1;
      if (name && !follows) values.put(element, name, (values.present(element, name) as number) * fraction);
    }
  }
}

/** Lays values over the tags' own, and takes back those that it laid before and has no more. */
export class Overrides {
  laid = new ValueTable();

  lay(values: ValueTable): void {
    const before = this.laid;
    this.laid = values;
    for (const [element, old] of before)
      for (const name of old.keys()) if (!values.get(element)?.has(name)) element.override(name);
    for (const [element, own] of values) {
      for (const [name, value] of own)
        if (JSON.stringify(value) !== JSON.stringify(before.get(element)?.get(name))) element.override(name, value);
    }
  }
}
