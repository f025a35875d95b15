import type { ReactiveControllerHost } from 'lit';
import { loadModule } from '../../gl/modules.js';
import type { ArHost } from '../features/ar.js';
import type { DraftingHost } from '../features/drafting/drafting.js';
import type { DropHost } from '../features/drop.js';
import type { EnvironmentHost } from '../features/environment.js';
import type { Feature } from '../features/feature.js';
import type { FlyHost } from '../features/fly.js';
import type { GrabHost } from '../features/grab.js';
import type { GroundShadowHost } from '../features/ground-shadow.js';
import type { LabelsHost } from '../features/labels.js';
import type { PanelHost } from '../features/panel.js';
import type { PlotsHost } from '../features/plots/plots.js';
import type { PointsHost } from '../features/points.js';
import type { ProbeHost } from '../features/probe.js';
import type { StoryHost } from '../features/steps/story.js';
import type { TimelineHost } from '../features/timeline.js';
import type { ViewButtonsHost } from '../features/view-buttons.js';
import type { ViewsHost } from '../features/views.js';
import type { WalkHost } from '../features/walk.js';
import { formulas, importFormulas } from '../formulas/link.js';
import { askAhead } from '../jobs/ask-ahead.js';
import { stepsOf } from '../tags/step/steps.js';
import type { Failure } from './loads.js';
import { travels } from './params.js';
import type { Stage } from './stage.js';

type FeaturesHost = ReactiveControllerHost &
  ArHost &
  DropHost &
  EnvironmentHost &
  FlyHost &
  GrabHost &
  GroundShadowHost &
  LabelsHost &
  PanelHost &
  PlotsHost &
  PointsHost &
  ProbeHost &
  StoryHost &
  TimelineHost &
  ViewButtonsHost &
  ViewsHost &
  WalkHost &
  DraftingHost;

interface Offer {
  wanted(viewer: FeaturesHost): unknown;
  /** The first picture would be wrong without it. */
  awaited?: boolean;
  /** It shows on paper, and printing cannot wait: a viewer far down the page gets it too. */
  printed?: boolean;
  load(): Promise<{ attach: (viewer: FeaturesHost) => Feature }>;
}

const nothingToAttach = (): { attach: () => Feature } => ({ attach: () => ({ dispose() {} }) });

const OFFERS: Offer[] = [
  // The formulas serve the whole page, so there is nothing to attach. Without them, the picture would be wrong.
  {
    wanted: (viewer) => !formulas && (viewer.formulas?.size || viewer.stage.summarize().awaitsFormulas),
    awaited: true,
    load: () => importFormulas().then(nothingToAttach),
  },
  {
    wanted: ({ stage }) => stage.summarize().hasTex,
    awaited: true,
    load: () => import('../text/tex.js').then(nothingToAttach),
  },
  { wanted: (viewer) => stepsOf(viewer).length, awaited: true, load: () => import('../features/steps/story.js') },
  // Once there, it stays: removing `view` glides back.
  {
    wanted: ({ values, cameraController }) => values.view ?? cameraController.director,
    awaited: true,
    load: () => import('../features/views.js'),
  },
  {
    wanted: ({ values }) =>
      values.environment || values.skybox || values.exposure !== 1 || values.toneMapping !== 'auto',
    awaited: true,
    // It lights surfaces that are not physical too, for which the renderer would load no such code.
    load: async () =>
      (await Promise.all([import('../features/environment.js'), loadModule('physical'), loadModule('skybox')]))[0],
  },
  {
    wanted: ({ values }) => values.groundShadow,
    awaited: true,
    load: async () => (await Promise.all([import('../features/ground-shadow.js'), loadModule('groundShadow')]))[0],
  },
  {
    wanted: ({ values }) => values.ambientOcclusion,
    awaited: true,
    load: () => loadModule('ambientOcclusion').then(nothingToAttach),
  },
  { wanted: ({ values }) => values.viewButtons, load: () => import('../features/view-buttons.js') },
  { wanted: ({ values }) => values.ar, load: () => import('../features/ar.js') },
  { wanted: ({ values }) => values.timeline, load: () => import('../features/timeline.js') },
  { wanted: (viewer) => viewer.readProperty('panel'), load: () => import('../features/panel.js') },
  { wanted: ({ stage }) => stage.summarize().movable.length, load: () => import('../features/points.js') },
  { wanted: ({ settings }) => travels(settings.camera), awaited: true, load: () => import('../features/fly.js') },
  { wanted: ({ values }) => values.camera === 'walk', awaited: true, load: () => import('../features/walk.js') },
  {
    wanted: ({ stage }) => stage.summarize().drafted.length,
    printed: true,
    load: () => import('../features/drafting/drafting.js'),
  },
  { wanted: ({ stage }) => stage.summarize().fitted.length, load: () => import('../features/stray-tags.js') },
  { wanted: ({ values }) => values.probe, load: () => import('../features/probe.js') },
  { wanted: ({ values }) => values.droppable, load: () => import('../features/drop.js') },
  { wanted: ({ stage }) => stage.summarize().grabbable, load: () => import('../features/grab.js') },
  {
    wanted: ({ stage }) => stage.summarize().labelled.length,
    printed: true,
    load: () => import('../features/labels.js'),
  },
  {
    wanted: ({ stage }) => stage.summarize().annotated.length,
    awaited: true,
    load: () => import('../features/plots/plots.js'),
  },
];

/** Loads, attaches and disposes of features as a viewer comes to want them. */
export class Features {
  readonly #viewer: FeaturesHost;
  readonly #attached = new Map<Offer, Feature>();
  readonly #failed = new Map<Offer, Failure>();
  readonly #loading = new Map<Offer, Promise<void>>();
  /** The tags whose code has been asked for. The stage makes a new set whenever tags come or go. */
  #askedFor?: Stage['contents'];

  constructor(viewer: FeaturesHost) {
    this.#viewer = viewer;
    viewer.addController(this);
  }

  /** Whether the picture would be wrong for want of a feature that is not here. */
  get awaited(): boolean {
    return OFFERS.some((offer) => offer.awaited && offer.wanted(this.#viewer) && !this.#attached.has(offer));
  }

  /** Why a feature is missing that the picture, or the text over it, needs. */
  get error(): Error | undefined {
    return [...this.#failed].find(([offer]) => offer.awaited ?? offer.printed)?.[1].error;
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
    const { contents, loads } = this.#viewer.stage;
    if (loads.mayLoad && contents !== this.#askedFor)
      askAhead([this.#viewer, ...[...(this.#askedFor = contents)].map(({ tag }) => tag)]);
    for (const offer of OFFERS) {
      const feature = this.#attached.get(offer);
      if (!this.#wants(offer)) {
        this.#attached.delete(offer);
        feature?.dispose();
        this.#forgetFailure(offer);
      } else if (feature) feature.update?.();
      else if (!this.#loading.has(offer) && !this.#failed.has(offer)) this.#loading.set(offer, this.#load(offer));
    }
  }

  layOut(): void {
    for (const feature of this.#attached.values()) feature.layOut?.();
  }

  /** Asks for what is wanted now, and says whether any is on its way. */
  lacksSome(): boolean {
    this.update();
    return this.#loading.size > 0;
  }

  async ready(): Promise<void> {
    this.update();
    await Promise.all(this.#loading.values());
  }

  #wants(offer: Offer): boolean {
    const viewer = this.#viewer;
    return (
      viewer.isConnected &&
      viewer.hasUpdated &&
      (viewer.stage.loads.mayLoad || !!(offer.awaited ?? offer.printed)) &&
      !!offer.wanted(viewer)
    );
  }

  #forgetFailure(offer: Offer): void {
    const failure = this.#failed.get(offer);
    if (!failure) return;
    this.#failed.delete(offer);
    this.#viewer.stage.loads.withdraw(failure);
    this.#viewer.redraw();
  }

  async #load(offer: Offer): Promise<void> {
    try {
      const { attach } = await offer.load();
      if (this.#wants(offer)) this.#attached.set(offer, attach(this.#viewer));
    } catch (error) {
      const retry = (): void => {
        this.#forgetFailure(offer);
        this.update();
      };
      this.#failed.set(offer, this.#viewer.stage.loads.codeFailed(error, retry));
    }
    this.#loading.delete(offer);
    // One feature may bring the wish for another, as steps do for views.
    if (this.#attached.has(offer)) this.update();
    if (offer.awaited) this.#viewer.redraw();
  }
}
