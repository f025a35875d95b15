import { materialNames } from '../geometry/model.js';
import type { Clip } from '../geometry/rig.js';
import type { Model } from '../geometry/types.js';
import { withVariant } from '../geometry/variants.js';
import { loadOnce, oncePer } from '../identity.js';
import { PlacedModel, type ShownModel } from './placed-model.js';

type Posing = typeof import('../animation/posed-model.js');

/** What a tag asks of its model. An empty `animation` is the first clip, and `*` all of them. */
export interface Choices {
  animation: string | null;
  variant: string | null;
  /** The texts of the weights, by a target's name or number. */
  morph: Record<string, string>;
}

/** A choice that the model cannot follow. */
export interface Mistake {
  attribute: keyof Choices;
  message: string;
}

/** A clip of a model. */
export interface ModelAnimation {
  name: string;
  /** In seconds. */
  duration: number;
}

const MOST_LISTED = 20;
const MOST_WEIGHT = 1e6;

/** Says that a model lacks something, and lists what it has of that kind. */
export function unknown(kind: string, name: string, names: string[]): string {
  const quoted = (text: string): string => `"${text.slice(0, 80)}"`;
  const more = names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : '';
  if (!names.length) return `The model has no ${kind}s.`;
  return `The model has no ${kind} ${quoted(name)}. It has ${names.slice(0, MOST_LISTED).map(quoted).join(', ')}${more}.`;
}

/** The names that an `animation` attribute lists. A clip whose own name holds `;` or is `*` is still found by it. */
function clipNames(text: string, known: string[]): string[] {
  if (!text.trim() || known.some((name) => name.trim() === text.trim())) return [text.trim()];
  if (text.trim() === '*') return known.length ? known : [''];
  return text.split(';').flatMap((name) => name.trim() || []);
}

/** A model as its file has it: in its rest pose and its own materials, with the clips and variants to choose from. */
export class LoadedModel extends PlacedModel {
  /** The weight of each morph target at rest, by its name. */
  readonly targets = new Map<string, number>();
  readonly #posing?: Posing;
  readonly #variants: LoadedModel[] = [];
  #mostTargets = 0;
  /** The clips that were last played together. */
  #mix?: { key: string; clip: Clip };

  /** `source` is the model as it was read, which is not yet posed if it has a rig. */
  constructor(
    readonly source: Model,
    posing?: Posing,
  ) {
    super(posing?.posedModel(source) ?? source);
    this.#posing = posing;
    for (const { targets, weights } of source.rig?.deformers ?? []) {
      targets.forEach((name, target) => this.targets.set(name, this.targets.get(name) ?? weights[target]));
      this.#mostTargets = Math.max(this.#mostTargets, targets.length);
    }
  }

  get animations(): ModelAnimation[] {
    return this.source.rig?.clips.map(({ name, duration }) => ({ name, duration })) ?? [];
  }

  get variants(): string[] {
    return [...(this.source.variants ?? [])];
  }

  get materials(): string[] {
    return materialNames(this.source);
  }

  /** What the `morph` property reads. */
  weights(written: Choices['morph']): Record<string, number> {
    return Object.fromEntries([...this.targets, ...this.#morphOf(written, [])]);
  }

  /** The model as a tag wants it. What it cannot follow is added to `mistakes`. */
  chosen({ animation, variant, morph }: Choices, mistakes: Mistake[] = []): ShownModel {
    if (animation === null && !variant && !Object.keys(morph).length) return this;
    const find = (attribute: keyof Choices, kind: string, name: string, names: string[]): number => {
      const index = names.findIndex((each) => !name || each.trim() === name.trim());
      if (index < 0) mistakes.push({ attribute, message: unknown(kind, name, names) });
      return index;
    };
    const clips = this.animations.map(({ name }) => name);
    const played =
      animation === null ? [] : clipNames(animation, clips).map((name) => find('animation', 'clip', name, clips));
    const clip = this.#clipOf([...new Set(played)].filter((index) => index >= 0));
    const index = variant ? find('variant', 'variant', variant, this.variants) : -1;
    const problems: string[] = [];
    const weights = this.#morphOf(morph, problems);
    for (const message of problems) mistakes.push({ attribute: 'morph', message });

    const rest =
      index < 0 ? this : (this.#variants[index] ??= new LoadedModel(withVariant(this.source, index), this.#posing));
    if (!clip && !weights.size) return rest;
    return new this.#posing!.PosedModel({ source: rest.source, rest, clip, morph: weights });
  }

  #clipOf(indices: number[]): Clip | undefined {
    const clips = indices.map((index) => this.source.rig!.clips[index]);
    if (clips.length < 2) return clips[0];
    if (this.#mix?.key !== indices.join()) this.#mix = { key: indices.join(), clip: this.#posing!.together(clips) };
    return this.#mix.clip;
  }

  #morphOf(written: Choices['morph'], problems: string[]): Map<string, number> {
    const weights = new Map<string, number>();
    for (const [name, text] of Object.entries(written)) {
      const weight = text === 'true' ? 1 : text === 'false' ? 0 : Number(text || NaN);
      if (!this.targets.has(name) && !(/^(0|[1-9]\d*)$/.test(name) && Number(name) < this.#mostTargets)) {
        problems.push(unknown('morph target', name, [...this.targets.keys()]));
      } else if (Math.abs(weight) <= MOST_WEIGHT) weights.set(name, weight);
      else
        problems.push(
          `morph gives ${name.slice(0, 80)} "${text.slice(0, 80)}", which is not a number up to a million.`,
        );
    }
    return weights;
  }
}

const loadPosing = loadOnce(() => import('../animation/posed-model.js'));
const loaded = oncePer((model: Model, posing?: Posing) => new LoadedModel(model, posing));

/** All tags that show a model share the result. */
export const prepareModel = async (model: Model): Promise<LoadedModel> =>
  loaded(model, model.rig && (await loadPosing()));
