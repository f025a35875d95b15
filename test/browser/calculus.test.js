import { sendKeys } from '@web/test-runner-commands';
import { FLAT, flatPixel, length } from './support/maths.js';
import { add, drag, expect, expectNear, pointIn, record, show, until, warnings } from './support/page.js';
import { button, named, WIDE } from './support/panel.js';
import { difference, pixelsOf } from './support/pixels.js';

const scene = (inside, attributes = FLAT) => show(`<scene-viewer ${attributes}>${inside}</scene-viewer>`);
const variable = (name, value) => `<scene-var name="${name}" value="${value}"></scene-var>`;
const value = (of) => `<scene-value of="${of}"></scene-value>`;
const valuesIn = (viewer) => [...viewer.parentElement.querySelectorAll('scene-value')].map((each) => each.value);
const labelsOf = (viewer) => [...viewer.shadowRoot.querySelectorAll('[part=label]')];
const expectSameAsMarkup = async (viewer) => {
  await viewer.rendered();
  const [markup, picture] = [viewer.toHTML(), pixelsOf(viewer)];
  viewer.parentElement.remove();
  expect(difference(picture, pixelsOf(await show(markup)), 8), markup).to.be.below(0.002);
};

describe('a function', () => {
  it('follows its variables and its text, may come late, and is scoped as a variable is', async () => {
    const viewer = await scene(
      `${variable('k', 2)}<p>${variable('g(x)', 7)}${value('g(1)')}</p>${variable('g(x)', '=k x')}${value("1/f(3) + g'(5)")}`,
    );
    viewer.insertAdjacentHTML('afterbegin', variable('f(t)', '=g(t) - 4'));
    viewer.querySelector('p').remove();
    expect(valuesIn(viewer)).to.eql([2.5]);
    viewer.querySelector('[name=k]').value = 3;
    expect(valuesIn(viewer)).to.eql([3.2]);
    viewer.querySelector('[name="g(x)"]').value = 6;
    expect(valuesIn(viewer)).to.eql([0.5]);
  });

  it('gets a located message for a wrong call, a call of itself and too much work, and the rest draws', async () => {
    const viewer = await scene(`${variable('f(x, y)', '=x y')}${variable('h(x)', '=1 + h(x)')}
      <scene-sphere radius="0.5"></scene-sphere><scene-box size="=2 * f(1)" hidden></scene-box>
      <scene-surface of="sum(sin(i x y), i: 1..1e5)"></scene-surface>${value('integral(1/x, x: 0..1)')}`);
    expect(warnings.toSorted().map((text) => text.slice(0, 84))).to.eql([
      '<scene-box> size="=2 * f(1)", column 6: f(x, y) takes 2 values, not 1.',
      '<scene-surface> of="sum(sin(i x y), i: 1..1e5)": it needs more than the limit of 50,',
      '<scene-value> of="integral(1/x, x: 0..1)": the integral does not converge, or has no',
      '<scene-var> value="=1 + h(x)", column 6: h may not call itself.',
    ]);
    expect(valuesIn(viewer)).to.eql([NaN]);
    expectNear(pixelsOf(viewer).ink().area, Math.PI * 25 ** 2, 30);
  });

  it('is retyped in a control and in the panel, and goes with toHTML()', async () => {
    const holder = add(`<div>${variable('k', 0.5)}${variable('f(x)', '=k x')}<scene-control name="f"></scene-control>
      <scene-viewer panel ${WIDE}><scene-curve of="f(x)"></scene-curve></scene-viewer>${value('f(4)')}</div>`);
    const [viewer, control] = ['scene-viewer', 'scene-control'].map((tag) => holder.querySelector(tag));
    await viewer.rendered();
    const input = await until(() => control.shadowRoot.querySelector('input')).then(() =>
      control.shadowRoot.querySelector('input'),
    );
    const retype = async (text) => {
      input.focus();
      input.select();
      await sendKeys({ type: text });
      await sendKeys({ press: 'Enter' });
      await viewer.rendered();
    };
    expect(input.value).to.equal('k x');
    await retype('k+x');
    expect([valuesIn(viewer), warnings]).to.eql([[4.5], []]);
    await retype('k+');
    await until(() => /should follow/.test(control.shadowRoot.textContent));
    expect(valuesIn(viewer)).to.eql([4.5]);
    button(viewer, 'Reset').click();
    await until(() => named(viewer, 'f(x)').value === 'k x');
    Object.assign(named(viewer, 'f(x)'), { value: 'sin(x)' }).dispatchEvent(new Event('change'));
    expect(valuesIn(viewer)).to.eql([Math.sin(4)]);
    viewer.panel = false;
    await expectSameAsMarkup(viewer);
  });

  it('may be a curve, also one that a differential equation gives', async () => {
    const viewer = await scene(`${variable('w', 1)}<scene-point position="=path(pi/2)" color="#f00"></scene-point>
      <scene-curve name="path" rate="w (-y, x)" from="1 0 0" opacity="0"></scene-curve>
      <scene-curve name="arc" of="(t, w t²)" hidden></scene-curve>${value("arc'(3)")}`);
    expectNear(pixelsOf(viewer).ink().centre, flatPixel([0, 1]), 0.5);
    viewer.querySelector('scene-var').value = 2;
    await viewer.rendered();
    expectNear(pixelsOf(viewer).ink().centre, flatPixel([-1, 0]), 0.5);
    expect([valuesIn(viewer), warnings]).to.eql([[[1, 12, 0]], []]);
    viewer.querySelector('scene-curve').rate = '(x², 0)';
    await viewer.rendered();
    expect(warnings.join()).to.match(/blows up at t = 1,/);
    viewer.querySelector('scene-curve').rate = 'path(t)';
    await viewer.rendered();
    expect(warnings.join()).to.match(/cycle/);
  });
});

describe('an attribute', () => {
  it('takes a colour from a formula', async () => {
    const viewer = await scene(
      `${variable('c', '#204060')}${variable('k', 1)}<scene-box shading="unlit" color="=k ? mix(c, #fff, 0.2) : hsl(120, 100, 25)"></scene-box>`,
    );
    expectNear(pixelsOf(viewer).at(), [77, 102, 128], 1);
    viewer.querySelector('[name=k]').value = 0;
    await viewer.rendered();
    expectNear(pixelsOf(viewer).at(), [0, 128, 0], 1);
  });

  it('basis maps the unit vectors, before scale', async () => {
    const viewer = await scene(`<scene-group basis="=[(1, 0, 0), (1, 1, 0), (0, 0, 1)]" scale="1 0.5 1">
      <scene-box position="0 1 0" size="1 1 0.01" shading="unlit"></scene-box></scene-group>`);
    const { area, centre, left, right } = pixelsOf(viewer).ink();
    expectNear([area / 50, ...centre, left, right], [25, ...flatPixel([1, 0.5]), 100, 200], 1.5);
    await expectSameAsMarkup(viewer);
  });

  it('where and a range that depends cut a surface, and where chooses among points', async () => {
    const viewer = await scene('<scene-surface of="0" range="x: 0..1; y: 0..x" where="x² + y² < 1"></scene-surface>');
    expectNear(pixelsOf(viewer).ink().area, (Math.PI / 8) * 2500, 10);
    const table = `data:text/csv,${encodeURIComponent('x,y,z,mass\n-1,0,0,1\n0,0,0,2\n1,0,0,3\n')}`;
    const cloud = await scene(
      `${variable('k', 2)}<scene-mesh src="${table}" where="mass > k" point-size="10"></scene-mesh>`,
    );
    expectNear(pixelsOf(cloud).ink().centre, flatPixel([1, 0]), 1);
    cloud.firstElementChild.value = 1;
    await cloud.rendered();
    expectNear(pixelsOf(cloud).ink().centre, flatPixel([0.5, 0]), 1);
    expect(cloud.lastElementChild.measure().points).to.equal(2);
    expect(warnings).to.eql([]);
  });
});

describe('a point on something', () => {
  const point = (more = '') => `<scene-point name="p" on="it" drag ${more}></scene-point>`;
  const placeOf = (viewer) => viewer.querySelector('scene-point').position;
  const dragBy = (viewer, by) => drag(pointIn(viewer, ...flatPixel(placeOf(viewer))), by);
  async function press(viewer, key, times) {
    viewer.querySelector('scene-point').focus();
    for (let i = 0; i < times; i++) await sendKeys({ press: key });
    await viewer.rendered();
  }

  it('keeps its x and y on a height, and lies on the formula as that changes and as it is dragged', async () => {
    const viewer = await scene(`${variable('k', 0.2)}${point('position="0.3 0.4 5"')}${value('p.z')}
      <scene-surface id="it" of="k (x² + y²)" range="x: -1..1; y: -1..1" segments="2"></scene-surface>`);
    expectNear([...placeOf(viewer), ...valuesIn(viewer)], [0.3, 0.4, 0.05, 0.05], 1e-12);
    viewer.firstElementChild.value = 0.4;
    await viewer.rendered();
    expectNear(valuesIn(viewer), 0.1, 1e-12);
    await dragBy(viewer, [-40, 45]);
    const [x, y, z] = placeOf(viewer);
    expectNear([x, y], [-0.5, -0.5], 0.02);
    expectNear([z, ...valuesIn(viewer)], Array(2).fill(0.4 * (x * x + y * y)), 1e-11);
    await dragBy(viewer, [-60, 0]);
    expectNear(placeOf(viewer)[0], -1, 1e-9);
    await press(viewer, 'ArrowRight', 2);
    expectNear(placeOf(viewer)[0], -0.8, 1e-9);
    await expectSameAsMarkup(viewer);
  });

  const BALLS = {
    'a parametric sphere':
      '<scene-surface id="it" of="(sin(u) sin(v), cos(u), sin(u) cos(v))" range="u: 0..pi; v: 0..2pi" segments="12"></scene-surface>',
    'an equation': '<scene-surface id="it" of="x² + y² + z² = 1" segments="15"></scene-surface>',
    'a sphere tag':
      '<scene-group scale="2"><scene-sphere id="it" radius="0.5" segments="16" rings="8"></scene-sphere></scene-group>',
  };
  for (const [name, ball] of Object.entries(BALLS)) {
    it(`starts at the nearest place on ${name}, and crosses its seam and its pole`, async () => {
      const viewer = await scene(ball + point('position="0.9 0 1.2"'));
      expectNear(placeOf(viewer), [0.6, 0, 0.8], 1e-4);
      await dragBy(viewer, [-60, 0]);
      expectNear(placeOf(viewer), [-0.6, 0, 0.8], 0.04);
      await dragBy(viewer, [30, 0]);
      await press(viewer, 'ArrowUp', 25);
      expect(placeOf(viewer)[2]).to.be.below(-0.5);
      expectNear(length(placeOf(viewer)), 1, 1e-9);
    });
  }

  it('goes round a closed curve, along a line and over a mesh', async () => {
    const viewer = await scene(
      `<scene-curve id="it" of="(cos(t), sin(t))" segments="9"></scene-curve>${point('position="3 4 1"')}`,
    );
    expectNear(placeOf(viewer), [0.6, 0.8, 0], 1e-6);
    await dragBy(viewer, [0, 80]);
    expectNear(placeOf(viewer), [0.6, -0.8, 0], 0.06);
    await press(viewer, 'ArrowUp', 25);
    expect(placeOf(viewer)[1]).to.be.above(0.8);
    expectNear(length(placeOf(viewer)), 1, 1e-9);
    const others =
      await scene(`<scene-line id="line" points="0 0 0, 1 1 0"></scene-line><scene-point on="line" position="1 0 0"></scene-point>
      <scene-mesh id="crate" src="/raw/demo/models/crate.obj"></scene-mesh><scene-point on="crate" position="0 0.5 9"></scene-point>
      <scene-point on="nothing"></scene-point>`);
    const [onLine, onMesh] = others.querySelectorAll('scene-point');
    expectNear(
      [...onLine.position, onMesh.position[2]],
      [0.5, 0.5, 0, others.querySelector('scene-mesh').measure().max[2]],
      0.05,
    );
    expect(warnings.join()).to.match(/on="nothing": it is the id of no/);
  });
});

describe('text', () => {
  it('shows live values and TeX in labels, titles and legends', async () => {
    const viewer = await scene(
      String.raw`${variable('k', 1.5)}<scene-axes labels="\(a, b\) {=(k, 1)} z"><scene-surface of="x" color-by="z" legend="\(u_{=2k}\)"></scene-surface>
      <scene-point label="k = {=k:3}, \(\frac{=k}{2}\)"></scene-point></scene-axes>
      <scene-label position="1 1 1"><b>{=2k}</b> \(\sqrt x\)</scene-label>`,
      WIDE,
    );
    const label = viewer.querySelector('scene-label');
    const texts = () =>
      [
        ...viewer.shadowRoot.querySelectorAll('[part=label], [part=axis-title], [part=legend-title]'),
        label.shadowRoot,
      ].map((each) => each.textContent.replace(/[\u2061-\u2069\u200b]/g, ''));
    expect(texts()).to.have.members(['a,b', '(1.50, 1.00)', 'z', 'u3', 'k = 1.500, 1.502', '3 x']);
    expect([
      labelsOf(viewer)[0].querySelectorAll('math mfrac').length,
      label.shadowRoot.querySelectorAll('b, math msqrt').length,
    ]).to.eql([1, 2]);
    viewer.firstElementChild.value = 4;
    await viewer.rendered();
    expect(texts()).to.have.members(['a,b', '(4, 1)', 'z', 'u8', 'k = 4.000, 42', '8 x']);
    expect(viewer.toHTML())
      .to.include(String.raw`<b>{=2k}</b> \(\sqrt x\)`)
      .and.include('{=k:3}');
    expect(await (await viewer.toBlob({ type: 'image/svg+xml' })).text()).to.include('k = 4.000');
    label.textContent = 'plain';
    await viewer.rendered();
    expect([label.shadowRoot.textContent, label.shadowRoot.querySelectorAll('slot').length, warnings]).to.eql([
      '',
      1,
      [],
    ]);
  });

  it('never lets a value or TeX become markup, and says where TeX is bad', async () => {
    const hostile = String.raw`'<img src=x>}\(\href{a}{b}\)'`;
    const viewer =
      add(String.raw`<scene-viewer ${WIDE}>${variable('s', hostile)}<scene-point label="{=s} \({=s}\)"></scene-point>
      <scene-point position="1 0 0" label="ab \(x + \oops\)"></scene-point><scene-point position="0 1 0" label="\(\href{https://a.example}{b}\)"></scene-point></scene-viewer>`);
    const heard = record(viewer, 'warning');
    await viewer.rendered();
    const [first, second] = labelsOf(viewer);
    expect(viewer.shadowRoot.querySelectorAll('[part=label] :is(img, a, [href])').length).to.equal(0);
    expect([first.querySelectorAll('math').length, first.textContent.match(/<img/g).length]).to.eql([1, 2]);
    expect(second.textContent).to.equal(String.raw`ab \(x + \oops\)`);
    expect(warnings[0]).to.match(/<scene-point> label=".*", column 10: the TeX has a mistake.*\\oops/);
    expect(heard.length).to.equal(2);
    expect(pixelsOf(viewer).ink().area).to.be.above(100);
  });
});
