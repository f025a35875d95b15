import type { Vec3 } from '../core/geometry/types.js';
import type { Measurement } from '../core/measuring/readings.js';

export interface PickResult {
  /** The scene tag, or the viewer itself for its built-in object. */
  element: HTMLElement;
  /** In world space. */
  position: Vec3;
  /** Of the side that faces the camera. */
  normal: Vec3;
  /** The name of the model's part, where it has one. */
  part: string | null;
  /** In the model's own units, before `fit`, `up` and the tag's transform. */
  modelPosition: Vec3;
  /** The cells of a table's row, and the names of a copy within a `<scene-repeat>`. Otherwise it is empty. */
  values: Record<string, number | boolean | string | number[] | number[][] | null>;
}

export interface MeshlightEventMap {
  /** Everything set so far is loaded and drawn. */
  load: CustomEvent<null>;
  /** In bytes; `total` is 0 while unknown. */
  progress: CustomEvent<{ loaded: number; total: number }>;
  /** A file, a shader or WebGL failed. A viewer also fires this for its scene tags. */
  error: CustomEvent<{ message: string }>;
  /** Something was missing or left out, and the rest is shown. `attribute` is the one at fault, if any is. */
  warning: CustomEvent<{ message: string; attribute?: string }>;
  /** The camera of a viewer has moved. */
  'camera-change': CustomEvent<{ position: Vec3; target: Vec3 }>;
  /** A click or tap that was not a drag, with what `pick()` gives there. */
  pick: CustomEvent<PickResult | null>;
  /** A reader has measured a distance, a diameter or an angle with the ruler. Lengths are in the model's own units. */
  measure: CustomEvent<Measurement>;
  /** A person is editing a parameter; `name` is its attribute. */
  input: CustomEvent<{ name: string; value: unknown }>;
  /** A person has finished editing a parameter. */
  change: CustomEvent<{ name: string; value: unknown }>;
}

export interface MeshlightEvents {
  addEventListener<Type extends keyof MeshlightEventMap>(
    type: Type,
    listener: (event: MeshlightEventMap[Type]) => void,
    options?: boolean | AddEventListenerOptions,
  ): void;
  removeEventListener<Type extends keyof MeshlightEventMap>(
    type: Type,
    listener: (event: MeshlightEventMap[Type]) => void,
    options?: boolean | EventListenerOptions,
  ): void;
}
