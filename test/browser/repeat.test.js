import fc from 'fast-check';
import { FLAT, flatPixel } from './support/maths.js';
import { expect, expectNear, show, warnings } from './support/page.js';
import { named, WIDE } from './support/panel.js';
import { difference, pixelsOf } from './support/pixels.js';

const scene = (inside, attributes = FLAT) => show(`<scene-viewer ${attributes}>${inside}</scene-viewer>`);
const repeat = (range, inside, more = '') => `<scene-repeat range="${range}" ${more}>${inside}</scene-repeat>`;
const N = '<scene-var name="n" value="3"></scene-var>';
const ASLANT = 'camera-position="2 2 5" camera-target="0 0 0"';

describe('a repeat', () => {
  const TAGS = [
    '<scene-box position="=(i - 2, 0, 0)" size="=(0.5, i/2, 0.3)" rotation="=(0, 20i, 0)" color="=hsl(90i, 70, 50)" edges></scene-box>',
    '<scene-cone position="=(i - 2, 0, 0)" radius="=i/6" height="=2/i" scale="=(i == 2 ? -1 : 1, 1, 1)"></scene-cone>',
    '<scene-sphere position="=(i - 2, 0, 0)" radius="=i/4" color="=rgb(255, 80i, 0, i/4)"></scene-sphere>',
    '<scene-torus position="=(i - 2, 0, 0)" radius="0.4" tube="=i/20" hidden="=i == 1"></scene-torus>',
    '<scene-group rotation="=(0, 0, 40i)"><scene-arrow to="=(i/2, 0, 0)"></scene-arrow><scene-box size="0.2" position="1 0 0"></scene-box></scene-group>',
    '<scene-curve of="(t, sin(i t))" range="t: -1..i/2"></scene-curve>',
    '<scene-mesh src="/raw/demo/models/crate.obj" fit scale="0.4" position="=(i - 2, 0, 0)"></scene-mesh>',
  ];
  for (const tag of TAGS) {
    it(`draws what its ${/scene-\w+/.exec(tag)}s would, written out`, async () => {
      const written = [1, 2, 3].map((i) => `<div><scene-var name="i" value="${i}"></scene-var>${tag}</div>`);
      const [copies, tags] = [await scene(repeat('i: 1..3', tag), ASLANT), await scene(written.join(''), ASLANT)].map(
        pixelsOf,
      );
      expect(copies.ink().area).to.be.above(200);
      expect(difference(copies, tags, 6)).to.be.below(0.004);
      expect(warnings).to.eql([]);
    });
  }

  it('clones no element, is one draw, and tells which copy is picked', async () => {
    const box =
      '<scene-box position="=(i - 2, j - 2, 0)" size="=s" color="=rgb(50i, 50j, 0)" shading="unlit"></scene-box>';
    const viewer = await scene(
      N +
        repeat(
          'i: 1..n; j: 1..i',
          `<scene-var name="s" value="=half(i)"></scene-var><scene-var name="half(x)" value="=x / (2i)"></scene-var>${box}`,
          'where="j != 2"',
        ),
    );
    const tag = viewer.querySelector('scene-repeat');
    expect([
      tag.count,
      viewer.stats.drawCalls,
      viewer.querySelectorAll('*').length,
      tag.shadowRoot.children.length,
    ]).to.eql([4, 1, 5, 0]);
    expectNear(
      [pixelsOf(viewer).ink().area, ...pixelsOf(viewer).at(...flatPixel([1, -1]))],
      [4 * 625, 150, 50, 0, 255],
      3,
    );
    const { element, values, modelPosition } = await viewer.pick(...flatPixel([1.1, 1]));
    expect([element.localName, values]).to.eql(['scene-box', { i: 3, j: 3, s: 0.5 }]);
    expectNear(modelPosition, [0.1, 0, 0.25], 0.02);
    const { min, max, triangles } = (
      await show(`<mesh-viewer src="${URL.createObjectURL(await viewer.toModel('glb'))}"></mesh-viewer>`)
    ).measure();
    expectNear([triangles, ...min, ...max], [48, -1.25, -1.25, -0.25, 1.25, 1.25, 0.25], 1e-6);
    expect(warnings).to.eql([]);
  });

  it('may be nested, and has labels of each copy', async () => {
    const inside = `<scene-point position="=(i - 2, j - 1.5, 0)" label="{=10i + j}"></scene-point>
      <scene-label position="=(i - 2, j - 2, 0)"><scene-value of="i j" digits="0"></scene-value>:{=n}</scene-label>`;
    const viewer = await scene(N + repeat('i: 1..n', repeat('j: 1..2', inside)), `${FLAT} ${WIDE} panel`);
    const labels = () => [...viewer.shadowRoot.querySelectorAll('[part=label]')].map((each) => each.textContent).sort();
    const clones = () => [...viewer.querySelector('scene-repeat').shadowRoot.children];
    expect(labels()).to.eql(['11', '12', '21', '22', '31', '32']);
    expect(
      clones()
        .map(({ shadowRoot }) => shadowRoot.querySelector('scene-value').value + shadowRoot.textContent)
        .sort(),
    ).to.eql(['1:3', '2:3', '2:3', '3:3', '4:3', '6:3']);
    const { left, top } = viewer.getBoundingClientRect();
    expect(
      clones().every(
        (clone) =>
          clone.checkVisibility({ visibilityProperty: true }) &&
          clone.getBoundingClientRect().left > left &&
          clone.getBoundingClientRect().top > top,
      ),
    ).to.equal(true);
    Object.assign(named(viewer, 'n'), { value: 1 }).dispatchEvent(new Event('change'));
    viewer.panel = false;
    await viewer.rendered();
    expect([labels(), clones().length, warnings]).to.eql([['11', '12'], 2, []]);
    expect((await viewer.pick(380 - 140, 280 - 70)).values).to.eql({ i: 1, j: 2 });
  });

  it('takes its copies from the rows of a table', async () => {
    const table = `data:text/csv,${encodeURIComponent('Name,x,Mass (kg),part\n<b>Io</b>,-1,0.2,Asia\nEuropa,0,,Asia\nRhea,1,0.4,Asia\nTitan,0,1,Other\n')}`;
    const viewer = await scene(`<scene-repeat src="${table}" where="part == 'Asia'">
      <scene-sphere position="=(x, 0, 0)" radius="=Mass"></scene-sphere><scene-point position="=(x, 1, 0)" size="0" label="{=Name}"></scene-point></scene-repeat>`);
    expectNear(pixelsOf(viewer).ink().area, Math.PI * (10 ** 2 + 20 ** 2), 25);
    expect((await viewer.pick(...flatPixel([1, 0]))).values).to.include({ Name: 'Rhea', Mass: 0.4 });
    expect([viewer.shadowRoot.querySelector('[part=label]').textContent, warnings]).to.eql(['<b>Io</b>', []]);
  });

  it('refuses what is past a limit, once and by name, and recovers', async () => {
    const cases = [
      [
        repeat('i: 1..n; j: 1..n', '<scene-box></scene-box>'),
        /<scene-repeat> range="i: 1..n; j: 1..n": it makes more than the limit of 100,000 copies/,
      ],
      [
        repeat('i: 1..n', repeat('j: 1..n', '<scene-box></scene-box>')),
        /range="j: 1..n": it makes more than the limit of 100,000 copies/,
      ],
      [repeat('i: 1..2n', '<scene-label>a</scene-label>'), /limit of 1,000 labels/],
      [repeat('i: 1..n', '<scene-box size="=sum(1/j², j: 1..n²)"></scene-box>'), /<scene-repeat>.*steps of work/],
      [repeat('i: 1..n', '<scene-surface of="x i"></scene-surface>'), /<scene-surface>.*steps of work/],
    ];
    for (const [markup, message] of cases) {
      const viewer = await scene(`<scene-var name="n" value="1000"></scene-var>${markup}`);
      expect([warnings.length, pixelsOf(viewer).ink().area], warnings[0]).to.eql([1, 0]);
      expect(warnings.pop()).to.match(message);
      viewer.firstElementChild.value = 2;
      await viewer.rendered();
      expect(viewer.querySelector('scene-repeat').count).to.be.oneOf([2, 4]);
      expect([viewer, ...viewer.querySelectorAll('*')].flatMap(({ problems }) => problems)).to.eql([]);
      viewer.parentElement.remove();
    }
  });

  it('tells of a mistake in its children once, and draws the rest', async () => {
    const viewer = await scene(
      repeat(
        'i: 1..5',
        '<scene-box size="=j"></scene-box><scene-curve of="(t, q)"></scene-curve><scene-sphere radius="0.5"></scene-sphere>',
      ),
    );
    expect(warnings.map((text) => /^<(.*?)>.*: (\w) is an unknown/.exec(text)?.slice(1).join()).sort()).to.eql([
      'scene-box,j',
      'scene-curve,q',
    ]);
    expectNear(pixelsOf(viewer).ink().area, Math.PI * 25 ** 2, 30);
  });

  it('shows what a fresh one shows after any sequence of edits', async () => {
    const ACTIONS = {
      n: (viewer, choice) => (viewer.querySelector('[name=n]').value = choice),
      f: (viewer, choice) => (viewer.querySelector('[name="f(x)"]').value = `=sin(x + ${choice}) / 2`),
      where: (viewer, choice) => (viewer.querySelector('scene-repeat').where = choice % 2 ? `i != ${choice}` : null),
      color: (viewer, choice) => (viewer.querySelector('scene-box').color = choice % 2 ? '=hsl(50i, 80, 50)' : 'teal'),
      fade: (viewer, choice) => (viewer.querySelector('scene-box').opacity = ['=i/5', 0.5, 1][choice % 3]),
      add: (viewer, choice) => viewer.querySelector('scene-repeat').insertAdjacentHTML('beforeend', TAGS[choice]),
      remove: (viewer) => viewer.querySelector('scene-repeat > :nth-child(n + 3)')?.remove(),
      move: (viewer) => viewer.append(viewer.querySelector('scene-repeat')),
      reattach: (viewer) => viewer.parentElement.append(viewer),
    };
    const edits = fc.array(fc.tuple(fc.constantFrom(...Object.keys(ACTIONS)), fc.nat(5)), {
      minLength: 8,
      maxLength: 8,
    });
    const inside = `<scene-box position="=(i/2 - 1, f(i), 0)" size="0.3"></scene-box>${repeat('j: 1..i', '<scene-curve of="(t, f(i t), j/4)" range="t: 0..1" segments="9"></scene-curve>')}`;
    const property = fc.asyncProperty(edits, async (sequence) => {
      const viewer = await scene(
        `${N}<scene-var name="f(x)" value="=x/4"></scene-var>${repeat('i: 1..n', inside)}`,
        ASLANT,
      );
      for (const [name, choice] of sequence) {
        ACTIONS[name](viewer, choice);
        await viewer.rendered();
        const fresh = await show(viewer.toHTML());
        expect(
          [difference(pixelsOf(viewer), pixelsOf(fresh), 8) < 0.001, warnings],
          `${name} ${viewer.toHTML()}`,
        ).to.eql([true, []]);
        fresh.parentElement.remove();
      }
      viewer.parentElement.remove();
    });
    await fc.assert(property, { seed: 24, numRuns: 3, endOnFailure: true, includeErrorInReport: true });
  });
});
