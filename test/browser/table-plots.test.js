import { sendKeys, sendMouse } from '@web/test-runner-commands';
import fc from 'fast-check';
import { fileUrl } from './support/gltf.js';
import { FLAT, flatPixel } from './support/maths.js';
import { add, countedFile, expect, expectNear, pointIn, record, show, until, warnings } from './support/page.js';
import { button, named, WIDE } from './support/panel.js';
import { difference, pixelsOf } from './support/pixels.js';

const scene = (inside, attributes = FLAT) => show(`<scene-viewer ${attributes}>${inside}</scene-viewer>`);
const inline = (tag, attributes, csv) =>
  `<scene-${tag} ${attributes}><script type="text/csv">\n  ${csv.replaceAll('\n', '\n  ')}\n</script></scene-${tag}>`;
const textsOf = (viewer, part) =>
  [...viewer.shadowRoot.querySelectorAll(`[part=${part}]`)].map((each) => each.textContent);
const [BLUE, ORANGE] = [
  [63, 144, 218],
  [255, 169, 14],
];
const TOWNS = 'name,x,y,z,kind,pop,year\n<b>Ash,-1,0,0,old,100,1\nBirch,0,1,0,new,400,1\nCedar,1,0,0,old,25,2';

describe('a scatter', () => {
  it('draws a round dot of its size for each row, in the colour of its category', async () => {
    const viewer = await scene(inline('scatter', 'size="20" color-by="kind" legend="false"', TOWNS));
    const picture = pixelsOf(viewer);
    expectNear(picture.ink().area, 3 * Math.PI * 100, 12);
    expectNear(
      [
        [-1, 0],
        [0, 1],
        [1, 0],
      ].flatMap((place) => picture.at(...flatPixel(place)).slice(0, 3)),
      [...BLUE, ...ORANGE, ...BLUE],
      1,
    );
    expect(viewer.firstElementChild.measure()).to.deep.include({ points: 3, min: [-1, 0, 0], max: [1, 1, 0] });
    const { values, element } = await viewer.pick(58, 100);
    expect([element.localName, values]).to.eql([
      'scene-scatter',
      { name: '<b>Ash', x: -1, y: 0, z: 0, kind: 'old', pop: 100, year: 1 },
    ]);
    viewer.firstElementChild.size = 3;
    await viewer.rendered();
    expectNear(pixelsOf(viewer).ink().centre, flatPixel([0, 1 / 3]), 1.5);
    expect([(await viewer.pick(...flatPixel([1, 0]))).values.name, warnings]).to.eql(['Cedar', []]);
  });

  it('gives areas in proportion to a column, and colours by a logarithm', async () => {
    const viewer = await scene(
      inline('scatter', 'size-by="pop" color-by="pop" color-scale="log" colormap="#000 #fff" legend="false"', TOWNS),
    );
    const picture = pixelsOf(viewer);
    expectNear(picture.ink().area, Math.PI * 22 ** 2 * (1 + 1 / 4 + 1 / 16), 20);
    expectNear(
      [
        [1, 0],
        [-1, 0],
        [0, 1],
      ]
        .map((place) => picture.at(...flatPixel(place))[0])
        .concat(0),
      [0, 127.5, 255, 0],
      1.5,
    );
  });

  it('blends from the back, whatever the order of its rows', async () => {
    for (const rows of ['0,0,1,0\n0,0,0,1', '0,0,0,1\n0,0,1,0']) {
      const viewer = await scene(
        inline('scatter', 'size="20" opacity="0.5" color-by="v" colormap="#f00 #00f"', `x,y,z,v\n${rows}`),
      );
      expectNear(pixelsOf(viewer).at(), [170, 0, 85, 191], 2);
    }
  });

  it('holds its axes and colours still under a variable, and reads a row out', async () => {
    const plot = inline(
      'scatter',
      `where="year == k && kind != 'gone'" color-by="kind" size-by="pop" label-by="name"`,
      TOWNS,
    );
    const viewer = await scene(
      `<scene-var name="k" value="1"></scene-var><scene-axes box>${plot}</scene-axes>`,
      `${WIDE} camera-position="0 0 6" camera-target="1 0 0"`,
    );
    const before = ['tick', 'legend-item', 'legend-size'].map((part) => textsOf(viewer, part));
    viewer.firstElementChild.value = 2;
    await viewer.rendered();
    expect(['tick', 'legend-item', 'legend-size'].map((part) => textsOf(viewer, part))).to.eql(before);
    expect([before[1], viewer.querySelector('scene-scatter').measure().points]).to.eql([['old', 'new'], 1]);
    await sendMouse({ type: 'move', position: pointIn(viewer) });
    await until(() => textsOf(viewer, 'readout')[0]);
    expect(textsOf(viewer, 'readout')[0].trim()).to.equal('name Cedar x 1 y 0 z 0 pop 25 kind old year 2');
  });

  it('has a key that works by keyboard, is kept by toHTML(), is exported and is reset', async () => {
    const viewer = await scene(inline('scatter', 'color-by="kind"', TOWNS), `${WIDE} panel`);
    const [item] = viewer.shadowRoot.querySelectorAll('[part=legend-item]');
    item.focus();
    await sendKeys({ press: 'Enter' });
    await viewer.rendered();
    expect([item.ariaPressed, viewer.firstElementChild.measure().points, viewer.shadowRoot.activeElement]).to.eql([
      'false',
      1,
      item,
    ]);
    expect((await show(viewer.toHTML())).firstElementChild.measure().points).to.equal(1);
    expect(await (await viewer.toBlob({ type: 'image/svg+xml' })).text()).to.match(/>new</);
    button(viewer, 'Reset').click();
    await viewer.rendered();
    expect([...named(viewer, 'size-by').options].map(({ text }) => text)).to.include.members(['pop', 'year']);
    const model = await show(`<mesh-viewer src="${URL.createObjectURL(await viewer.toModel('glb'))}"></mesh-viewer>`);
    expect(model.measure()).to.deep.include({ points: 3, min: [-1, 0, 0], max: [1, 1, 0] });
  });
});

describe('axes', () => {
  it('that are logarithmic place rows, formulas and marks alike, and count the rows that they cannot', async () => {
    const tags = [
      inline('scatter', 'color="#f00"', 'a,b,c\n10,0.1,0\n0,1,0\n,1,0'),
      '<scene-point position="10 0.1 0" color="#f00"></scene-point>',
      '<scene-curve of="(x, 1/x)" range="x: 9..11.1" color="#f00"></scene-curve>',
      '<scene-line points="9 0.1 0, 11.1 0.1 0" color="#f00"></scene-line>',
    ];
    for (const tag of tags) {
      const viewer = await scene(
        `<scene-axes log="x y" aspect="1" range="x: 0.01..100; y: 0.01..100; z: -1..1" color="transparent">${tag}</scene-axes>`,
      );
      expectNear(pixelsOf(viewer).ink().centre, flatPixel([0.5, -0.5]), 0.6);
      expect(textsOf(viewer, 'tick')).to.include.members(['0.01', '1', '100']);
    }
    expect(warnings).to.eql([
      '<scene-scatter> Left out 2 rows with a coordinate that is missing, or that is not positive on a log axis.',
    ]);
  });

  it('take their titles, dates and categories from the columns, which two tables share', async () => {
    const plot = (rows) => inline('scatter', 'columns="day, town, 2 `Rain (mm)`"', `day,town,Rain (mm)\n${rows}`);
    const viewer = await scene(
      `<scene-axes box>${plot('2020-01-01,Oslo,1\n2023-06-01,Rome,2')}${plot('2021-01-01,Bern,3\n2022-01-01,Oslo,4')}</scene-axes>`,
      WIDE,
    );
    await viewer.rendered();
    expect(textsOf(viewer, 'axis-title')).to.eql(['day', 'town', '2 `Rain (mm)`']);
    expect(textsOf(viewer, 'tick').slice(0, 7)).to.eql(['2020', '2021', '2022', '2023', 'Oslo', 'Rome', 'Bern']);
    expect(
      [...viewer.querySelectorAll('scene-scatter')].map(({ content }) => [...content.rows.selection.placed.axes[1]]),
    ).to.eql([
      [0, 1],
      [2, 0],
    ]);
  });
});

describe('a table is also', () => {
  it('a surface: a matrix with a hole and a range, or scattered rows', async () => {
    const viewer = await scene(
      inline(
        'surface',
        'range="x: -1.5..1.5; y: -1..1" color-by="z" colormap="#000 #fff" shading="unlit"',
        '0.0,0.1,0.2,\n0.0,0.1,0.2,0.3\n0.0,0.1,0.2,0.3',
      ),
    );
    expectNear(
      [pixelsOf(viewer).ink().area / 2500, pixelsOf(viewer).at(...flatPixel([0, 0.5]))[0] / 255],
      [5.5, 0.5],
      0.02,
    );
    expect((await viewer.pick(...flatPixel([0.4, 0.9]))).values).to.eql({ x: 0.5, y: 1, z: 0.2 });
    viewer.firstElementChild.data = [
      [0, 0, 0],
      [1, 0, 0],
      [0, 1, 0],
      [0.2, 0.2, 0.1],
    ];
    await viewer.rendered();
    expectNear(pixelsOf(viewer).ink().area, 1250, 10);
    expect(warnings).to.eql([]);
  });

  it('a surface that where cuts along a clean rim, or chooses among several', async () => {
    const square = (year) =>
      [
        [-1, -1],
        [1, -1],
        [-1, 1],
        [1, 1],
      ].map(([x, y]) => ({ x: x * year, y, z: 0, year }));
    const viewer = await scene(
      '<scene-surface where="x < 0.3 y" color-by="x" colormap="#000 #fff" color-range="-1 1" shading="unlit"></scene-surface>',
    );
    const tag = viewer.firstElementChild;
    for (const rows of [square(1), [...square(1), { x: 0.5, y: 0.1, z: 0 }]]) {
      tag.data = rows;
      await viewer.rendered();
      const picture = pixelsOf(viewer);
      expectNear([picture.ink().area / 2500, picture.at(...flatPixel([0.2, 0.9]))[0] / 255], [2, 0.6], 0.015);
    }
    Object.assign(tag, {
      data: [...square(1), ...square(1).map((row) => ({ ...row, year: 2, z: 1 }))],
      where: 'year == 2',
      columns: 'x y z',
    });
    await viewer.rendered();
    expect([tag.measure().area, tag.measure().min[2], warnings]).to.eql([4, 1, []]);
  });

  it('a line for each category, with a gap where a value is missing', async () => {
    const csv = 'x,y,z,g\n-1,0,0,a\n-1,1,0,b\n0,0,0,a\n1,1,0,b\n0.2,,0,a\n0.5,0,0,a\n1,0,0,a';
    const picture = pixelsOf(await scene(inline('curve', 'color-by="g" line-width="4" legend="false"', csv)));
    expectNear(
      [
        [-0.5, 0],
        [0.75, 0],
        [0, 1],
      ].flatMap((place) => picture.at(...flatPixel(place)).slice(0, 3)),
      [...BLUE, ...BLUE, ...ORANGE],
      1,
    );
    expect(
      [
        [0.25, 0],
        [-1, 0.5],
      ].map((place) => picture.at(...flatPixel(place))[3]),
    ).to.eql([0, 0]);
  });

  it('a field, whose arrows start at their rows', async () => {
    const viewer = await scene(
      inline(
        'field',
        'color-by="magnitude" colormap="#f00 #00f" line-width="4"',
        'x,y,z,u,v,w\n-1,-1,0,1,0,0\n1,1,0,0,-2,0',
      ),
    );
    expectNear(
      [
        [-0.8, -1],
        [1, 0.6],
      ].flatMap((place) =>
        pixelsOf(viewer)
          .at(...flatPixel(place))
          .slice(0, 3),
      ),
      [255, 0, 0, 0, 0, 255],
      1,
    );
    expect((await viewer.pick(...flatPixel([1, 0.2]))).values).to.include({ v: -2 });
  });

  it('the rows of a repeat, from a script or from data', async () => {
    const viewer = await scene(
      inline('repeat', '', TOWNS).replace(
        '</scene-repeat>',
        '<scene-box position="=(x, y, z)" size="0.2"></scene-box>$&',
      ),
    );
    expectNear(pixelsOf(viewer).ink().area, 300, 3);
    viewer.firstElementChild.data = { x: [0], y: [0], z: [0] };
    await viewer.rendered();
    expect([viewer.firstElementChild.count, (await show(viewer.toHTML())).firstElementChild.count]).to.eql([1, 1]);
  });
});

describe('tables', () => {
  it('are fetched once for all their tags', async () => {
    const { url, log } = countedFile('demo/models/lorenz.csv');
    await scene(
      `<scene-scatter src="${url}"></scene-scatter><scene-curve src="${url}" columns="x y time"></scene-curve>`,
      '',
    );
    expect((await log()).requests).to.equal(1);
  });

  it('stay on show until the next has come, and data draws in the very next picture', async () => {
    const viewer = await scene(`<scene-scatter src="${fileUrl(TOWNS)}"></scene-scatter>`);
    const tag = viewer.firstElementChild;
    tag.src = fileUrl('x,y,z\n0,0,0');
    expect(tag.measure().points).to.equal(3);
    await viewer.rendered();
    const rows = [{ x: 0, y: 0, z: 0 }];
    for (const x of [1, 2]) {
      rows.push({ x, y: 0, z: 0 });
      tag.data = rows;
      expect(tag.measure().points).to.equal(rows.length);
    }
  });

  it('are kept by toHTML() for a plot inside a repeat', async () => {
    const viewer = await scene(
      '<scene-repeat range="i: 0..1"><scene-scatter size="20" position="=(i, 0, 0)"></scene-scatter></scene-repeat>',
    );
    viewer.querySelector('scene-scatter').data = [{ x: 0, y: 0, z: 0 }];
    await viewer.rendered();
    expectNear(pixelsOf(await show(viewer.toHTML())).ink().area, 2 * Math.PI * 100, 12);
  });

  it('draw a fine matrix from fewer triangles, unless that would lose a spike', async () => {
    const heights = (spike) =>
      Array.from({ length: 257 }, (_, j) =>
        Array.from(
          { length: 257 },
          (_, i) => (i === 101 && j === 33 ? spike : 0) + Math.sin(i / 90) * Math.cos(j / 90),
        ),
      );
    const viewer = await scene('<scene-surface range="x: 0..2; y: 0..2" color-by="z"></scene-surface>', 'up="z"');
    const draw = async (data) => ((viewer.firstElementChild.data = data), viewer.rendered());
    await draw(heights(0));
    const coarse = pixelsOf(viewer);
    expect([viewer.stats.triangles < 256 ** 2, viewer.firstElementChild.measure().triangles]).to.eql([
      true,
      2 * 256 ** 2,
    ]);
    // A hook that moves nothing has every cell drawn.
    viewer.firstElementChild.vertexShader = 'vec3 displace(vec3 position, vec3 normal, vec2 uv) { return position; }';
    await viewer.rendered();
    expect([viewer.stats.triangles, difference(coarse, pixelsOf(viewer), 8) < 0.003]).to.eql([2 * 256 ** 2, true]);
    viewer.firstElementChild.vertexShader = null;
    await draw(heights(0.1));
    expect(viewer.stats.triangles).to.equal(2 * 256 ** 2);
  });

  it('keep text as text in toHTML()', async () => {
    const viewer = await scene('<scene-scatter color-by="name"></scene-scatter>');
    const name = '</script><img src=x>, "q"';
    viewer.firstElementChild.data = [{ x: 0, y: 0, z: 0, name }];
    await viewer.rendered();
    const copy = await show(viewer.toHTML());
    expect([
      textsOf(copy, 'legend-item'),
      document.querySelectorAll('img').length,
      copy.shadowRoot.querySelectorAll('[part=key] img').length,
    ]).to.eql([[name], 0, 0]);
  });

  it('say what is wrong', async () => {
    const many = `x,y,z,name\n${Array.from({ length: 11 }, (_, row) => `${row},0,0,town ${'abcdefghijk'[row]}`).join('\n')}`;
    const cases = [
      [inline('scatter', 'columns="x y height"', TOWNS), /height is an unknown name.*name, x, y, z, kind, pop, year/],
      [inline('scatter', 'label-by="town"', TOWNS), /no such column. The columns are "name", "x"/],
      [inline('scatter', 'color-by="name"', many), /more than the 10 categories/],
      [inline('curve', 'columns="day a b"', 'day,a,b\n01/02/2024,1,2\n01/05/2024,2,1'), /write them as 2024-01-31/],
      [inline('scatter', 'size-by="kind"', TOWNS), /holds no numbers/],
      [inline('field', 'columns="x y z"', TOWNS), /name six columns/],
      [inline('surface', '', '1,2,3,4,5\n1,2,3,4\n1,2,3,4,5\n2,2,3,4,5'), /ragged: line 2/],
      [
        `<scene-mesh src="${fileUrl('V1,V2,V3,V4\n1,2,3,4\n2,3,4,1')}"></scene-mesh>`,
        /<scene-surface src> would draw it/,
      ],
    ];
    for (const [tag, message] of cases) {
      await scene(tag);
      expect(warnings.splice(0).join('\n')).to.match(message).and.not.include('\n');
    }
    const viewer = add('<scene-viewer><scene-scatter></scene-scatter></scene-viewer>');
    const errors = record(viewer, 'error');
    viewer.firstElementChild.data = [1, 2, 3];
    await viewer.rendered().catch(() => {});
    expect(errors.length).to.equal(1);
  });

  it('show what a fresh viewer shows after any sequence of edits', async () => {
    const rows = (count) =>
      Array.from({ length: count + 4 }, (_, i) => ({
        x: i + 1,
        y: ((i * 7) % 5) + 1,
        z: (i * i) % 7,
        kind: 'ab'[i % 2],
        pop: i * 3,
      }));
    const ACTIONS = {
      data: (tag, choice) => (tag.data = choice ? rows(choice) : null),
      src: (tag, choice) =>
        (tag.src =
          choice % 2 ? `data:text/csv,${encodeURIComponent(TOWNS.replace('-1', '3').replaceAll(',0,', ',2,'))}` : null),
      where: (tag, choice) => (tag.where = [null, 'x > k', "kind != 'b'"][choice % 3]),
      color: (tag, choice) => (tag.colorBy = [null, 'z', 'pop + k'][choice % 3]),
      k: (tag, choice) => (tag.closest('scene-viewer').firstElementChild.value = choice / 4),
      log: (tag, choice) => (tag.parentElement.log = choice % 2 ? 'x' : null),
      reattach: (tag) => tag.parentElement.append(tag),
    };
    const edits = fc.array(fc.tuple(fc.constantFrom(...Object.keys(ACTIONS)), fc.nat(5)), {
      minLength: 7,
      maxLength: 7,
    });
    for (const kind of ['scatter', 'curve', 'surface']) {
      const property = fc.asyncProperty(edits, async (sequence) => {
        const plot = inline(kind, 'columns="x y z"', 'x,y,z,kind,pop\n1,1,1,a,1\n2,3,1,a,2\n4,1,2,a,3');
        const viewer = await scene(
          `<scene-var name="k"></scene-var><scene-axes box aspect="1">${plot}</scene-axes>`,
          'camera-position="3 2 4" camera-target="0 0 0"',
        );
        for (const [name, choice] of sequence) {
          ACTIONS[name](viewer.querySelector(`scene-${kind}`), choice);
          await viewer.rendered();
          const fresh = await show(viewer.toHTML());
          expect(difference(pixelsOf(viewer), pixelsOf(fresh), 8), `${name} ${viewer.toHTML()}`).to.be.below(0.001);
          fresh.parentElement.remove();
        }
        viewer.parentElement.remove();
      });
      await fc.assert(property, { seed: 25, numRuns: 2, endOnFailure: true, includeErrorInReport: true });
    }
  });
});
