import { loadOnce } from '../../core/identity.js';
import { SceneNode } from '../../core/scene/node.js';
import { openTableAhead } from '../../load/open-table.js';
import { Content, type ContentHost } from './content.js';

type ContentClass = new (host: ContentHost) => Content;

/** Stands in a scene while the code of its tag is on the way, and then gives way to the real content. */
export class Placeholder extends Content<SceneNode, { src?: string }> {
  readonly #code = this.slot<ContentClass>();
  readonly #load: () => Promise<ContentClass>;
  readonly #contentFor: (host: ContentHost) => Content;

  constructor(host: ContentHost, load: () => Promise<ContentClass>, contentFor: (host: ContentHost) => Content) {
    super(host, new SceneNode());
    [this.#load, this.#contentFor] = [load, contentFor];
  }

  override get holdsPicture(): boolean {
    return !this.#code.error;
  }

  override copyFor(host: ContentHost): Content {
    return this.#contentFor(host);
  }

  protected override update(): void {
    super.update();
    const Real = this.#code.want(true, this.#load);
    const table = !Real && 'data' in this.tag && this.stage?.loads.mayLoad && this.url('src');
    if (table) openTableAhead(table);
    if (!Real) return;
    this.host.content = new Real(this.host);
    this.stage?.restructure();
  }
}

/** Makes the contents of a tag whose code is fetched only by pages that use it. */
export function onDemand(load: () => Promise<ContentClass>): (host: ContentHost) => Content {
  let Loaded: ContentClass | undefined;
  const loadReal = loadOnce(async () => (Loaded = await load()));
  const contentFor = (host: ContentHost): Content =>
    Loaded ? new Loaded(host) : new Placeholder(host, loadReal, contentFor);
  return contentFor;
}
