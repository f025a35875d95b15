import type { Vec3 } from '../../../core/geometry/types.js';
import type { SceneNode } from '../../../core/scene/node.js';
import { Content, type ContentHost } from '../../content/content.js';

const LOOK = { drag: 'view', snap: 0, size: 14, color: '#f08a4b', label: 'where the slices meet' };

/** The point `slice`, in the form of a `<scene-point drag>`, so that a reader moves it in the same ways. */
export class SlicePoint extends Content {
  /** `keep` takes a point into the volume. */
  constructor(owner: Content, node: SceneNode, keep: (point: Vec3) => Vec3) {
    const { host } = owner;
    const standIn: Pick<ContentHost, 'tag' | 'values' | 'edit'> = {
      tag: host.tag,
      get values() {
        return { ...LOOK, position: node.transform.position };
      },
      edit(_, point, final) {
        const kept = keep(point as Vec3).map((part) => Number(part.toPrecision(10)));
        host.edit('slice', kept, final);
        owner.flush();
      },
    };
    super(standIn as ContentHost, node);
    this.dragged = [host, 'slice'];
  }
}
