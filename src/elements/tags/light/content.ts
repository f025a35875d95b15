import type { Vec3 } from '../../../core/geometry/types.js';
import { along, column, invert, subtract, transformPoint } from '../../../core/math.js';
import type { Values } from '../../../core/params/param.js';
import { LightNode } from '../../../core/scene/light-node.js';
import { Content, type ContentHost, type Grip } from '../../content/content.js';
import type { lightParams } from './params.js';

export class LightContent extends Content<LightNode, Values<typeof lightParams>> {
  constructor(host: ContentHost) {
    super(host, new LightNode());
  }

  protected override update(): void {
    super.update();
    const { color, kind, direction, angle, intensity, shadows, softness, marker } = this.values;
    Object.assign(this.node, {
      color: this.color(color),
      settings: { kind, angle, intensity, shadows, softness },
      direction,
      marker,
    });
    this.handle = marker ? { grab: this.#grab } : undefined;
  }

  readonly #grab = (held: Vec3): Grip => {
    const offset = subtract(column(this.node.world, 3), held);
    const digits = Math.max(0, Math.ceil(3 - Math.log10(this.stage!.summarize().extent.radius)));
    return {
      move: (point) => {
        const position = transformPoint(invert(this.node.parent!.world), along(point, offset, 1));
        this.host.edit(
          'position',
          position.map((value) => Number(value.toFixed(digits))),
          false,
        );
      },
      release: () => this.host.edit('position', this.values.position),
    };
  };
}
