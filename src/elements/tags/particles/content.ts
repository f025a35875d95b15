import { WHITE } from '../../../core/color.js';
import type { Values } from '../../../core/params/param.js';
import type { MapImages } from '../../../core/scene/material.js';
import { ParticlesNode } from '../../../core/scene/particles-node.js';
import type { PlacedModel } from '../../../core/scene/placed-model.js';
import type { ContentHost } from '../../content/content.js';
import { hasMaps, loadMaps, loadModel, loadTexture } from '../../content/files.js';
import { ShadedContent } from '../../content/shaded.js';
import { isBare, particleParams } from './params.js';

export class ParticlesContent extends ShadedContent<ParticlesNode, Values<typeof particleParams>> {
  readonly #file = this.slot<PlacedModel>('src');
  readonly #images = this.slot<MapImages>(undefined, 'src');

  constructor(host: ContentHost) {
    super(host, new ParticlesNode());
  }

  override get lit(): boolean {
    return !!this.values.src;
  }

  protected override update(): void {
    super.update();
    const { node, values } = this;
    const src = this.url('src');
    const file = this.#file.want(src, async (url, job) => {
      const preview = (model: PlacedModel): void => void (model.mergeFault ?? job.preview(model.merged()));
      return (await loadModel(url, { ...job, preview })).merged();
    });
    const [mesh] = file?.meshes ?? [];
    const materials = file?.model.materials;
    const texture = this.texture.want(this.url('texture'), loadTexture);
    const images = this.#images.want(materials?.some(hasMaps) ? materials : undefined, loadMaps);
    const fileHasColors = mesh?.data.streams.colors ?? materials?.some((each) => each.color ?? each.maps?.color);

    // The particle's colour multiplies the surface's, so one of the two is white.
    const birth = values.color ?? (texture || fileHasColors ? '#fff' : particleParams.color.suggested!);
    node.colors = [
      this.color(birth),
      this.color(values.colorEnd ?? (isBare(this.host) ? particleParams.colorEnd.suggested! : birth)),
    ];
    node.settings = {
      color: values.color ? WHITE : undefined,
      defaultColor: WHITE,
      texture,
      opacity: 1,
      shading: 'smooth',
      noShadow: values.noShadow,
      hooks: this.shaders.update(),
    };
    node.emitter = values;
    node.mesh = mesh;
    node.images = images;
    node.ready = (!src || !!mesh) && (node.ready || !this.waiting) && !this.#images.pending;
  }
}
