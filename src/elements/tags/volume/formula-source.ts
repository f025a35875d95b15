import { volumeOver, type FormulaVolume } from '../../../core/volume/from-formula.js';
import type { Volume } from '../../../core/volume/volume.js';
import { Plotter } from '../plots/plotter.js';

/** Samples a volume's `of`, and again when a variable changes. */
export class FormulaSource extends Plotter<FormulaVolume> {
  sample(): Volume | undefined {
    this.readRange('x: -2..2; y: -2..2; z: -2..2');
    return this.update({ segments: 64, build: volumeOver });
  }
}
