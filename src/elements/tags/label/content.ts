import { hasLiveValue, hasTex } from '../../../core/rich-text.js';
import { SceneNode } from '../../../core/scene/node.js';
import { Content, type ContentHost } from '../../content/content.js';
import type { LabelText } from './label-text.js';

/** A point of the scene that draws nothing: the viewer moves its element over the picture. */
export class LabelContent extends Content {
  readonly #code = this.slot<typeof LabelText>();
  readonly #tex = this.slot<unknown>();
  #text?: LabelText;

  constructor(host: ContentHost) {
    super(host, new SceneNode());
  }

  override detach(): void {
    super.detach();
    this.#text = void this.#text?.dispose();
  }

  protected override update(): void {
    super.update();
    const written = this.tag.textContent;
    const tex = this.#tex.want(hasTex(written) || undefined, () => import('../../text/tex.js'));
    const isRich = hasTex(written) || hasLiveValue(written);
    const Text = this.#code.want(isRich || undefined, async () => (await import('./label-text.js')).loadLabelText());
    if (!Text) this.#text = void this.#text?.dispose();
    else if (tex || !this.#tex.pending) (this.#text ??= new Text(this)).update();
  }
}
