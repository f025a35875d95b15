import type { Vec3 } from '../../../core/geometry/types.js';
import { along, column, dot, unit } from '../../../core/math.js';
import type { Control } from '../../../core/params/control.js';
import { choice, flag, number } from '../../../core/params/kinds.js';
import type { Param } from '../../../core/params/param.js';
import { isCut } from '../../../core/scene/drawables.js';
import type { SurfaceNode } from '../../../core/scene/surface-node.js';
import type { ContentHost } from '../../content/content.js';
import { offsetRange, roundOffset } from './section-range.js';

const AXES = ['x', 'y', 'z'];
const IN_FOLDER = { folder: 'Section' };

/** A section as an axis, a slider and a flip. `plane` is its row of four numbers, which stays for a slanted one. */
export function sectionControls(host: ContentHost, plane: Control): Control[] {
  const section = (): number[] => (host.values.section as number[] | null) ?? [0, 0, 0, 0];
  const normal = (): Vec3 => section().slice(0, 3) as Vec3;
  const range = (heading: Vec3): number[] => offsetRange(host.content!.node, heading);
  const cuts = (): boolean => isCut({ section: section() });
  // The plane is given after `up` has turned the model, but the menu names the model's own axes, as the ruler does.
  const modelAxes = (): Vec3[] =>
    [0, 1, 2].map((axis) => unit(column((host.content!.node as SurfaceNode).shape, axis)));
  const inModel = (): number[] => modelAxes().map((direction) => dot(direction, normal()));
  const isFlipped = (): boolean => inModel().find(Boolean)! < 0;
  const axis = (): string =>
    inModel().filter(Boolean).length > 1 ? 'slanted' : (AXES[inModel().findIndex(Boolean)] ?? 'none');
  /** Measured along the axis, so that a flip leaves the slider where it is. */
  const either = (fraction: number): number => (isFlipped() ? 1 - fraction : fraction);

  function fraction(): number {
    const [low, high] = range(normal());
    return cuts() && high > low
      ? Number(Math.min(Math.max(either((section()[3] - low) / (high - low)), 0), 1).toFixed(3))
      : 0.5;
  }

  function setAxis(name: unknown): void {
    if (name === 'none' || name === null) return plane.set(null, true);
    const chosen = modelAxes().filter((_, index) => name === AXES[index] || name === 'slanted');
    const sum = chosen.reduce((total, direction) => along(total, direction, isFlipped() ? -1 : 1), [0, 0, 0]);
    const direction = sum.map((part) => Math.round(part) + 0) as Vec3;
    plane.set([...direction, roundOffset(range(direction), 0.5)], true);
  }

  const control = (name: string, param: Param, get: () => unknown, set: Control['set'], applies = cuts): Control => ({
    ...plane,
    name,
    entryOf: 'section',
    param,
    get,
    set,
    applies: () => !plane.formula() && applies(),
  });
  return [
    control('axis', choice(['none', ...AXES, 'slanted'], '', IN_FOLDER), axis, setAxis, () => true),
    control('cut at', number(0.5, '', { ...IN_FOLDER, min: 0, max: 1 }), fraction, (value, final) =>
      plane.set([...normal(), roundOffset(range(normal()), either(value as number))], final),
    ),
    control('flip', flag('', IN_FOLDER), isFlipped, (flipped) =>
      plane.set(
        section().map((part) => (flipped === isFlipped() ? part : 0 - part)),
        true,
      ),
    ),
    { ...plane, applies: () => axis() === 'slanted' || !!plane.formula() },
  ];
}
