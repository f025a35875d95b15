import type { Vec3 } from '../core/geometry/types.js';

export interface MeshlightEventMap {
  /** Everything set so far is loaded and drawn. */
  load: CustomEvent<null>;
  /** In bytes; `total` is 0 while unknown. */
  progress: CustomEvent<{ loaded: number; total: number }>;
  error: CustomEvent<{ message: string }>;
  warning: CustomEvent<{ message: string }>;
  'camera-change': CustomEvent<{ position: Vec3; target: Vec3 }>;
  /** A person is editing a parameter; `name` is its attribute. */
  input: CustomEvent<{ name: string; value: unknown }>;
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
