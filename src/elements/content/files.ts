// The code that reads files is fetched on first use, so that a page with no files never pays for it.
import { modelOf } from '../../core/geometry/model.js';
import type { FileMaterial, Model, ModelMesh } from '../../core/geometry/types.js';
import { loadOnce } from '../../core/identity.js';
import type { LoadedModel } from '../../core/scene/loaded-model.js';
import type { MapImages, TextureImage } from '../../core/scene/material.js';
import { Device } from '../../gl/device.js';
import { prepareGeneratedCode } from '../../gl/generated-code.js';
import { loadModule } from '../../gl/modules.js';
import type { TextureLimits } from '../../load/decode-image.js';
import type { Job } from '../../load/job.js';
import { openModel } from '../../load/open-model.js';

/** A model that has no URL: files that a person has dropped or chosen, or a tree that code has parsed. */
export interface LocalModel {
  /** Of the model's own file, once it is known. */
  name?: string;
  load(job: Job<Model>, columns?: string): Promise<Model>;
}

const models = loadOnce(() => import('../../core/scene/loaded-model.js'));
const splats = loadOnce(() => Promise.all([import('../../load/splats.js'), loadModule('splats')]));
const textures = loadOnce(() => import('../../load/textures.js'));

/** Runs a load of a model, and makes its previews and its result ready to draw. */
async function prepared(load: LocalModel['load'], job: Job<LoadedModel>): Promise<LoadedModel> {
  const prepare = async (model: Model): Promise<LoadedModel> =>
    model.splats ? (await splats())[0].prepareSplats(model) : (await models()).prepareModel(model);
  const preview = (model: Model): void =>
    void prepare(model).then(
      (ready) => job.preview(ready),
      () => {},
    );
  return prepare(await load({ ...job, preview }));
}

export const loadModel = (from: string | LocalModel, job: Job<LoadedModel>, columns = ''): Promise<LoadedModel> =>
  prepared((own) => (typeof from === 'string' ? openModel(from, own, columns) : from.load(own, columns)), job);

export async function creaseModel(
  geometry: Model | ModelMesh,
  degrees: number,
  job: Job<LoadedModel>,
): Promise<LoadedModel> {
  const { creasedModel } = await import('../../load/models.js');
  return prepared((own) => creasedModel('nodes' in geometry ? geometry : modelOf(geometry), degrees, own), job);
}

let keepsColor: Promise<boolean> | undefined;

/** What the device allows of a texture, once all that draws one is ready. */
async function limits(): Promise<TextureLimits> {
  const [{ blockFormatOf, bitmapsKeepColor }] = await Promise.all([
    import('../../gl/textures.js'),
    prepareGeneratedCode(),
    loadModule('maps'),
  ]);
  const device = Device.get();
  return {
    maxSide: device.maxSide,
    blockFormat: blockFormatOf(device),
    bitmapsKeepColor: () => (keepsColor ??= bitmapsKeepColor(device)),
  };
}

export const loadTexture = async (url: string, job: Job<TextureImage>): Promise<TextureImage> =>
  (await textures()).loadTexture(url, limits, job);

export const loadMaps = async (materials: FileMaterial[], job: Job): Promise<MapImages> =>
  (await textures()).loadMaps(materials, limits, job);

export const hasMaps = ({ maps = {} }: FileMaterial): boolean => Object.keys(maps).length > 0;
