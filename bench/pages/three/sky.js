import { EquirectangularReflectionMapping, NeutralToneMapping, PerspectiveCamera, Scene } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';
import { shownNeutral, underSky as sumOverSky } from '../../../test/browser/support/brdf.js';
import { dot, plus, unit } from '../../../test/browser/support/maths.js';
import { sunny } from '../../../test/browser/support/skies.js';
import { underSky } from '../meshlight.js';
import { bytesOf } from '../pixels.js';
import { BALL, FOV, METAL, MODEL_VIEW, SIZE } from '../setting.js';
import { makeRenderer } from './stage.js';

async function threePicture({ url, sky }) {
  const [model, environment] = await Promise.all([new GLTFLoader().loadAsync(url), new HDRLoader().loadAsync(sky)]);
  environment.mapping = EquirectangularReflectionMapping;
  const camera = new PerspectiveCamera(FOV, 1, 0.1, 20);
  camera.position.set(...MODEL_VIEW.position);
  const renderer = Object.assign(makeRenderer({ preserveDrawingBuffer: true }), { toneMapping: NeutralToneMapping });
  renderer.render(Object.assign(new Scene().add(model.scene), { environment }), camera);
  return renderer.domElement;
}

const ourPicture = async (options) => (await underSky(options))()[0];

/** The mean difference of a channel, where both pictures are solid. */
export async function difference(options) {
  const [ours, theirs] = [
    bytesOf(await ourPicture({ ...options, url: options.ours ?? options.url })),
    bytesOf(await threePicture(options)),
  ];
  let [sum, covered] = [0, 0];
  for (let at = 0; at < ours.length; at += 4) {
    if (ours[at + 3] < 255 || theirs[at + 3] < 255) continue;
    covered++;
    for (let channel = at; channel < at + 3; channel++) sum += Math.abs(ours[channel] - theirs[channel]);
  }
  return { difference: sum / covered / 3, proof: covered };
}

/** The mean difference of a picture of the metal ball from glTF's BRDF summed over the sky, at every 20th pixel each way. */
function fromSum(canvas) {
  const bytes = bytesOf(canvas);
  const eye = MODEL_VIEW.position;
  const slope = Math.tan((FOV * Math.PI) / 360);
  let [sum, covered] = [0, 0];
  for (let y = 10; y < SIZE; y += 20) {
    for (let x = 10; x < SIZE; x += 20) {
      const ray = unit([((2 * x + 1) / SIZE - 1) * slope, (1 - (2 * y + 1) / SIZE) * slope, -1]);
      const inside = dot(eye, ray) ** 2 - dot(eye, eye) + BALL.radius ** 2;
      if (inside < 0.01) continue;
      const normal = unit(plus(eye, ray, -dot(eye, ray) - Math.sqrt(inside)));
      const expected = shownNeutral(sumOverSky(METAL, normal, plus([0, 0, 0], ray, -1), sunny, 256));
      expected.forEach((value, channel) => (sum += Math.abs(bytes[(y * SIZE + x) * 4 + channel] - value)));
      covered++;
    }
  }
  return { difference: sum / covered / 3, proof: covered };
}

export const oursFromSum = async (options) => fromSum(await ourPicture(options));
export const threeFromSum = async (options) => fromSum(await threePicture(options));
