import { parseColor, type Rgba } from '../color.js';
import { clamp } from '../math.js';
import { FormulaError, type Value } from './tree.js';
import { describeValue, isVector } from './values.js';

/** A formula's colour: its own kind, or text such as `'teal'`. */
export function asColor(value: Value): Rgba {
  if (isVector(value) && value.length === 4)
    return [
      clamp(value[0] / 255, 0, 1),
      clamp(value[1] / 255, 0, 1),
      clamp(value[2] / 255, 0, 1),
      clamp(value[3], 0, 1),
    ];
  const named = typeof value === 'string' && parseColor(value);
  if (named) return named;
  const given = typeof value === 'string' ? `'${value.slice(0, 40)}'` : describeValue(value);
  throw new FormulaError(`a colour such as #2f7bf5, rgb(…) or hsl(…) is needed, but this is ${given}.`);
}
