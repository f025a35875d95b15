import type { Mesh } from '../../core/geometry/mesh.js';
import type { Picture } from '../../core/scene/style.js';
import { Device } from '../../gl/device.js';
import { prepareGeneratedCode } from '../../gl/generated-code.js';
import type { Job } from '../../load/job.js';

async function maxSide(): Promise<number> {
  await prepareGeneratedCode();
  return Device.get().maxSide;
}

// The loaders are fetched on first use, so that a page with no files never pays for them.
export const loadModel = async (url: string, job: Job): Promise<Mesh> =>
  (await import('../../load/models.js')).loadModel(url, job);

export const loadPicture = async (url: string, job: Job): Promise<Picture> =>
  (await import('../../load/pictures.js')).loadPicture(url, maxSide, job);

export const loadFilePictures = async (mesh: Mesh, job: Job): Promise<(Picture | undefined)[]> =>
  (await import('../../load/pictures.js')).loadFilePictures(mesh, maxSide, job);

export const ifTextured = (mesh?: Mesh): Mesh | undefined =>
  mesh?.data.parts.some((part) => part.material.texture) ? mesh : undefined;
