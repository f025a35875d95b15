import { MAX_3MF_DEFINITIONS, MAX_3MF_PROPERTY_NUMBERS } from '../limits.js';
import { counted, type ModelFile } from '../model-file.js';

/** Counts what a package defines, whether its build uses it or not. A few compressed bytes can define a great deal. */
export class Allowance {
  #definitions = 0;
  #numbers = 0;

  constructor(readonly file: ModelFile) {}

  /** An object, a component, an item, a material, a texture, a property group or an entry of a slicer's settings. */
  define(count = 1): void {
    if ((this.#definitions += count) <= MAX_3MF_DEFINITIONS) return;
    throw this.file.error(
      `it defines more than the limit of ${counted(MAX_3MF_DEFINITIONS, 'object')}, components and materials`,
    );
  }

  addPropertyNumbers(count: number): void {
    if ((this.#numbers += count) <= MAX_3MF_PROPERTY_NUMBERS) return;
    throw this.file.error(
      `its colours and texture coordinates come to more than the limit of ${counted(MAX_3MF_PROPERTY_NUMBERS, 'number')}`,
    );
  }
}
