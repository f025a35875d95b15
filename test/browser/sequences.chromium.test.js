// Most faults lie where two features meet, so a viewer is taken through them in random orders.
import fc from 'fast-check';
import { expect, show, until } from './support/page.js';
import { button, panelOf } from './support/panel.js';
import { difference, pixelsOf } from './support/pixels.js';

const MODELS = ['pulley.3mf', 'knob.3mf', 'lamp.glb', 'crate.obj', 'bracket.stl'].map(
  (name) => `/raw/demo/models/${name}`,
);
const START = `<mesh-viewer src="${MODELS[0]}" panel="parts explode section view" view-buttons grid style="width: 570px; height: 250px">
  <scene-label position="0 0 0" style="transition: none">Origin</scene-label>
  <scene-part name="*" pivot="0 0.1 0"><scene-part material="*"></scene-part></scene-part>
  <scene-dimension from="0 0 0" to="0.1 0 0"></scene-dimension>
</mesh-viewer>`;

function type(field, value) {
  field.value = value;
  field.dispatchEvent(new Event('change'));
}

const rowsOf = (viewer) => [...panelOf(viewer).querySelectorAll('[role=treeitem]')];
const hasList = (viewer) => viewer.parts.length > 1;

const ACTIONS = {
  async src(viewer, choice) {
    const isNew = viewer.src !== MODELS[choice % MODELS.length];
    viewer.src = MODELS[choice % MODELS.length];
    if (isNew)
      expect(viewer.querySelectorAll('scene-part[hidden]').length, 'parts hidden in the last model').to.equal(0);
  },
  async isolate(viewer, choice) {
    if (!hasList(viewer)) return;
    await until(() => rowsOf(viewer).length);
    const row = rowsOf(viewer)[choice % rowsOf(viewer).length];
    row.click();
    row.dispatchEvent(new KeyboardEvent('keydown', { key: 'i', bubbles: true }));
    // The row that is chosen is highlighted, which is no part of the markup.
    viewer.focus();
  },
  explode: (viewer, choice) => type(panelOf(viewer).querySelector('input[aria-label=explode]'), choice / 8),
  cut(viewer, choice) {
    const axis = panelOf(viewer).querySelector('select[aria-label=axis]');
    type(axis, axis.options[choice % axis.options.length].value);
  },
  fade: (viewer, choice) => (viewer.opacity = choice % 2 ? 0.6 : 1),
  swing: (viewer, choice) => (viewer.querySelector('[pivot]').rotation = [0, 0, choice * 15]),
  paint(viewer, choice) {
    const material = viewer.materials[choice % viewer.materials.length] ?? '*';
    Object.assign(viewer.querySelector('[material]'), { material, color: choice % 2 ? 'teal' : null });
  },
  occlude: (viewer, choice) => (viewer.ambientOcclusion = choice % 3 === 0),
  view: (viewer, choice) => viewer.shadowRoot.querySelectorAll('[part=standard-view]')[choice % 6].click(),
  reset: (viewer) => button(viewer, 'Reset').click(),
};

function textsOf(viewer) {
  const corner = viewer.getBoundingClientRect();
  const texts = [viewer.querySelector('scene-label'), ...viewer.shadowRoot.querySelectorAll('.drafting .chip')];
  return texts
    .filter((each) => each.checkVisibility({ visibilityProperty: true }))
    .map((each) => {
      const { x, y } = each.getBoundingClientRect();
      return { text: each.textContent, at: [x - corner.x, y - corner.y] };
    })
    .sort((a, b) => a.text.localeCompare(b.text));
}

async function expectSameAsFresh(viewer) {
  await viewer.rendered();
  const markup = viewer.toHTML();
  const fresh = await show(markup);
  if (hasList(fresh)) await until(() => rowsOf(fresh).length);
  await fresh.rendered();
  expect(difference(pixelsOf(viewer), pixelsOf(fresh), 24), markup).to.be.below(0.002);
  const [texts, freshTexts] = [viewer, fresh].map(textsOf);
  expect(texts.map(({ text }) => text)).to.eql(freshTexts.map(({ text }) => text));
  texts.forEach(({ at }, index) =>
    at.forEach((pixels, axis) => expect(pixels).to.be.closeTo(freshTexts[index].at[axis], 1.5)),
  );
  fresh.parentElement.remove();
}

const commands = Object.entries(ACTIONS).map(([name, act]) =>
  fc.nat(11).map((choice) => ({
    check: () => true,
    async run(_, viewer) {
      await act(viewer, choice);
      await expectSameAsFresh(viewer);
    },
    toString: () => `${name}(${choice})`,
  })),
);

const SEQUENCES = fc.sample(fc.array(fc.oneof(...commands), { maxLength: 14, size: 'max' }), { seed: 1, numRuns: 8 });

describe('after any sequence of edits, a viewer shows what a fresh one shows from its toHTML()', () => {
  for (const sequence of SEQUENCES.filter(({ length }) => length))
    it(sequence.join(', '), async () => {
      const viewer = await show(START);
      await fc.asyncModelRun(() => ({ model: {}, real: viewer }), sequence);
    });
});
