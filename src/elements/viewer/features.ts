import type { ViewerElement } from './viewer-element.js';

/** A part of a viewer that most pages do not use, and so do not download. */
export interface Feature {
  /** The scene or the viewer's own attributes have changed. */
  update?(): void;
  /** Settles its place now, rather than at the next frame. */
  layOut?(): void;
  dispose(): void;
}

interface Offer {
  wanted(viewer: ViewerElement): boolean;
  load(): Promise<{ attach: (viewer: ViewerElement) => Feature }>;
}

const OFFERS: Offer[] = [
  { wanted: ({ settings }) => settings.panel !== null, load: () => import('../features/panel.js') },
  { wanted: ({ settings }) => settings.probe, load: () => import('../features/probe.js') },
  { wanted: ({ values }) => !!values.droppable, load: () => import('../features/drop.js') },
  { wanted: ({ stage }) => stage.summary.grabbable, load: () => import('../features/grab.js') },
  { wanted: ({ stage }) => stage.labels.length > 0, load: () => import('../features/labels.js') },
];

/** Loads, attaches and disposes of features as a viewer comes to want them. */
export class Features {
  readonly #attached = new Map<Offer, Feature>();
  readonly #loading = new Map<Offer, Promise<void>>();

  constructor(private readonly viewer: ViewerElement) {
    viewer.addController(this);
  }

  hostUpdated(): void {
    this.update();
  }

  /** Their styles stay behind in the old document. */
  restart(): void {
    for (const feature of this.#attached.values()) feature.dispose();
    this.#attached.clear();
  }

  update(): void {
    for (const offer of OFFERS) {
      const feature = this.#attached.get(offer);
      if (!this.#wants(offer)) {
        this.#attached.delete(offer);
        feature?.dispose();
      } else if (feature) feature.update?.();
      else if (!this.#loading.has(offer)) this.#loading.set(offer, this.#load(offer));
    }
  }

  layOut(): void {
    for (const feature of this.#attached.values()) feature.layOut?.();
  }

  async ready(): Promise<void> {
    this.update();
    await Promise.all(this.#loading.values());
  }

  #wants(offer: Offer): boolean {
    const { viewer } = this;
    return viewer.isConnected && viewer.hasUpdated && viewer.stage.loads.mayLoad && offer.wanted(viewer);
  }

  /** One that fails stays in `#loading`, so that it is reported once and the picture goes on without it. */
  async #load(offer: Offer): Promise<void> {
    try {
      const { attach } = await offer.load();
      if (this.#wants(offer)) this.#attached.set(offer, attach(this.viewer));
      this.#loading.delete(offer);
    } catch (error) {
      this.viewer.stage.loads.report(
        'warning',
        undefined,
        `Part of meshlight did not load: ${(error as Error).message}`,
      );
    }
  }
}
