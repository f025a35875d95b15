import { sendKeys, sendMouse } from '@web/test-runner-commands';
import { dot, FLAT, FRONT, hitEllipsoid, lambert, length, minus, rayThrough, unit } from './support/maths.js';
import { add, click, expect, expectNear, pointIn, record, show, sleep, until, warnings } from './support/page.js';
import { pixelsOf } from './support/pixels.js';

const SQUARE = { width: 200, height: 200 };

describe('pick', () => {
  it('finds the copy, the place and the normal among instances', async () => {
    const spheres = [-1, 0, 1].map(
      (x) => `<scene-sphere segments="200" rings="200" radius="0.45" position="${x} 0 0"></scene-sphere>`,
    );
    const viewer = await show(`<scene-viewer ${FRONT}>${spheres.join('')}</scene-viewer>`);
    expect(viewer.stats.drawCalls).to.equal(1);
    for (const [index, x] of [45, 110, 170].entries()) {
      const hit = await viewer.pick(x, 90);
      const expected = hitEllipsoid(rayThrough(x, 90, SQUARE), [0.45, 0.45, 0.45], [index - 1, 0, 0]);
      expect(hit.element).to.equal(viewer.children[index]);
      expectNear([...hit.position, ...hit.normal], [...expected.position, ...expected.normal], 5e-3);
    }
    expect([await viewer.pick(100, 10), await viewer.pick(-5, 100)]).to.eql([null, null]);
  });
});

describe('probe', () => {
  it('shows the terms of the formula, and they agree with the pixel', async () => {
    const light = { at: [2, 3, 3], intensity: 150 };
    const viewer = await show(
      `<sphere-viewer probe ${FRONT} segments="200" rings="200" color="#cc9966" light-position="2 3 3" light-intensity="150"></sphere-viewer>`,
    );
    await sendMouse({ type: 'move', position: pointIn(viewer, 120, 110) });
    const table = await until(() => viewer.shadowRoot.querySelector('[part="probe"] table'));
    const shown = Object.fromEntries(
      [...table.querySelectorAll('tr')].map(({ cells }) => [
        cells[0].textContent.trim(),
        cells[1].textContent.match(/-?[\d.]+/g).map(Number),
      ]),
    );
    const hit = hitEllipsoid(rayThrough(120.5, 110.5, SQUARE));
    const toLight = minus(light.at, hit.position);
    const terms = [dot(hit.normal, unit(toLight)), length(toLight), 150 / (4 * Math.PI * dot(toLight, toLight))];
    expectNear([shown.normal, shown['n·l'], shown.distance, shown.falloff].flat(), [...hit.normal, ...terms], 5e-3);
    expectNear(shown.colour, pixelsOf(viewer).at(120, 110).slice(0, 3), 1);
    expectNear(shown.colour, lambert(hit, [204, 153, 102], [light]), 1.5);
  });
});

describe('<scene-label>', () => {
  it('follows its point, and fades behind a surface', async () => {
    const viewer = await show(
      `<scene-viewer ${FLAT}><scene-sphere></scene-sphere><scene-group position="0.6 0 0"><scene-label position="0 0 0.8" style="transition: none">Here</scene-label></scene-group></scene-viewer>`,
    );
    const label = viewer.querySelector('scene-label');
    const opacity = () => Number(getComputedStyle(label).opacity);
    expectNear(pointIn(label), pointIn(viewer, 130, 100), 1);
    expect([opacity(), getComputedStyle(label).visibility]).to.eql([1, 'visible']);
    viewer.cameraPosition = [0, 0, -2];
    await viewer.rendered();
    expectNear(pointIn(label), pointIn(viewer, 70, 100), 1);
    expect(opacity()).to.be.below(0.3);
    expect(viewer.toHTML()).to.include('position="0 0 0.8">Here</scene-label>');
  });

  it("inherits the page's custom properties untouched", async () => {
    const viewer = await show('<sphere-viewer><scene-label>Here</scene-label></sphere-viewer>');
    viewer.parentElement.style.cssText = '--ink: red; --accent: red; --x: red';
    const style = getComputedStyle(viewer.querySelector('scene-label'));
    expect(['--ink', '--accent', '--x'].map((name) => style.getPropertyValue(name))).to.eql(['red', 'red', 'red']);
  });
});

describe('<scene-control>', () => {
  const inputOf = (control) => until(() => control.shadowRoot?.querySelector('input, select'));

  it('leaves a number alone while it is typed, and then sends one change', async () => {
    const viewer = await show('<sphere-viewer id="ball"></sphere-viewer>');
    const field = await inputOf(add('<scene-control for="ball" name="position"></scene-control>'));
    const changes = record(viewer, 'change');
    await click(field, 5);
    field.select();
    await sendKeys({ type: '1.05' });
    await sendKeys({ press: 'Enter' });
    expect(changes).to.eql([{ name: 'position', value: [1.05, 0, 0] }]);
    viewer.position = [0, 0, 0];
    await until(() => field.value === '0');
  });

  it('takes its kind, range and label from the table, and is in step both ways', async () => {
    const viewer = await show('<sphere-viewer id="ball"></sphere-viewer>');
    const line = add(
      `<p>With ${['segments', 'edges', 'shading', 'color'].map((name) => `<scene-control for="ball" name="${name}"></scene-control>`).join(' ')}.</p>`,
    );
    const inputs = await Promise.all([...line.children].map(inputOf));
    const [slider, box] = inputs;
    expect(inputs.map(({ type }) => type)).to.eql(['range', 'checkbox', 'select-one', 'color']);
    expect([slider.min, slider.step, slider.value, slider.labels[0].textContent]).to.eql(['3', '1', '20', 'segments']);
    const changes = record(viewer, 'change');
    await click(box);
    slider.focus();
    await sendKeys({ press: 'ArrowRight' });
    expect(changes).to.eql([
      { name: 'edges', value: true },
      { name: 'segments', value: 21 },
    ]);
    viewer.segments = 500;
    await until(() => slider.value === '500');
  });

  it('warns once of what matches nothing, and works when it appears', async () => {
    const control = add('<scene-control for="late" name="height"></scene-control>');
    await until(() => warnings.length);
    add('<p>Something else changes.</p>');
    await sleep(500);
    expect(warnings).to.eql(['<scene-control> for="late" matches the id of no viewer or scene tag.']);
    const viewer = await show('<sphere-viewer id="late"></sphere-viewer>');
    await until(() => warnings[1]?.includes('name="height"'));
    viewer.vertexShader =
      'uniform float height; // 0..2 = 0.5\nvec3 displace(vec3 p, vec3 n, vec2 uv) { return p * height; }';
    const { max, value } = await inputOf(control);
    expect([max, value]).to.eql(['2', '0.5']);
  });
});
