import { fileUrl } from './support/gltf.js';
import { expect, expectNear, show, until, warnings } from './support/page.js';
import { difference, pixelsOf } from './support/pixels.js';

// A square of 600 by 800 far from the origin, whose half-diagonal is 500. With z up, it lies flat.
const PLATE = fileUrl('o Plate\nv 1e6 0 0\nv 1000600 0 0\nv 1000600 800 0\nv 1e6 800 0\nf 1 2 3 4');
const plate = (inside, attributes = '') =>
  show(`<mesh-viewer src="${PLATE}" up="z" ${attributes}>${inside}</mesh-viewer>`);

describe('space="model"', () => {
  it('puts a tag where the fitted numbers would, and leaves the model its size', async () => {
    const inModel = await plate(`<scene-group space="model">
      <scene-arrow space="model" from="1e6 0 0" to="1e6 0 300"></scene-arrow>
      <scene-sphere position="1000600 800 100" radius="50"></scene-sphere>
    </scene-group>`);
    const fitted = await plate(`<scene-group>
      <scene-arrow from="-0.6 0 0.8" to="-0.6 0.6 0.8"></scene-arrow>
      <scene-sphere position="0.6 0.2 -0.8" radius="0.1"></scene-sphere>
    </scene-group>`);
    for (const viewer of [inModel, fitted])
      Object.assign(viewer, { cameraPosition: [1, 2, 3], cameraTarget: [0, 0, 0] });
    await Promise.all([inModel.rendered(), fitted.rendered()]);
    expect(difference(pixelsOf(inModel), pixelsOf(fitted), 24)).to.be.below(0.001);
    expect([inModel.toHTML().match(/space="model"/g).length, warnings]).to.eql([2, []]);
  });

  it('carries a label with its part, and places a view', async () => {
    const viewer = await plate(
      `<scene-part name="Plate" position="0 0 250"><scene-label space="model" position="1000300 400 0">+</scene-label></scene-part>
      <scene-view name="edge" space="model" camera-position="1000300 -2000 250" camera-target="1000300 400 250"></scene-view>`,
      'view="edge"',
    );
    expectNear([...viewer.cameraPosition, ...viewer.cameraTarget], [0, 0.5, 4.8, 0, 0.5, 0], 1e-6);
    const [box, label] = [viewer, viewer.querySelector('scene-label')].map((each) => each.getBoundingClientRect());
    expectNear([label.x + label.width / 2 - box.x, label.y + label.height / 2 - box.y], [100, 100], 1);
  });

  it('is named in a warning when a tag lies far outside the model', async () => {
    const viewer = await plate(
      '<scene-plane width="40"></scene-plane><scene-label position="1000300 400 0">+</scene-label>',
    );
    await until(() => warnings.length);
    expect(warnings.map((warning) => /^<scene-label> lies far outside.*space="model"/.test(warning))).to.eql([true]);
    viewer.lastElementChild.space = 'model';
    await viewer.rendered();
    expect(viewer.lastElementChild.problems).to.eql([]);
  });
});
