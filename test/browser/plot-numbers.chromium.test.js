import { sendMouse } from '@web/test-runner-commands';
import { FLAT, flatPixel } from './support/maths.js';
import { add, expect, expectNear, nextFrame, pointIn, record, show, until } from './support/page.js';
import { named, panelOf, WIDE } from './support/panel.js';

describe('the numbers of a plot', () => {
  it('are those of a field’s sample, wherever on its arrow the pointer is', async () => {
    const viewer = await show(`<scene-viewer ${FLAT}>
      <scene-field of="(3 + x, 0)" range="x: -1..1; y: -1..1" segments="2" color-by="magnitude"></scene-field>
    </scene-viewer>`);
    await sendMouse({ type: 'move', position: pointIn(viewer, ...flatPixel([0.4, 1])) });
    const text = await until(() => viewer.shadowRoot.querySelector('[part="readout"]')?.textContent.trim());
    expect(text).to.equal('x 0 y 1 z 0 magnitude 3');
  });

  it('stay in reach when a point is dragged past the edge of stretched axes', async () => {
    const viewer = await show(`<scene-viewer ${FLAT}><scene-axes aspect="1">
      <scene-curve of="(t, t, t)" range="t: 0..10"></scene-curve><scene-point position="9 5 5" drag="x"></scene-point>
    </scene-axes></scene-viewer>`);
    await sendMouse({ type: 'move', position: pointIn(viewer, ...flatPixel([0.8, 0])) });
    await sendMouse({ type: 'down' });
    for (let step = 0; step < 12; step++) {
      await sendMouse({ type: 'move', position: pointIn(viewer, ...flatPixel([1.5, step % 2 ? 0.02 : 0])) });
      await nextFrame();
    }
    await sendMouse({ type: 'up' });
    // The ten units of the axis span the world from −1 to 1.
    expectNear(viewer.querySelector('scene-point').position, [12.5, 5, 5], 0.15);
  });

  it('show a small variable and a narrow colour range in the controls', async () => {
    const figure = add(`<div><scene-var name="k" value="0.001"></scene-var><scene-control name="k"></scene-control>
      <scene-viewer panel="k color-range" ${WIDE}>
        <scene-surface of="k x" segments="2" color-by="z" color-range="0.001 0.004"></scene-surface>
      </scene-viewer></div>`);
    const [, control, viewer] = figure.children;
    await viewer.rendered();
    const slider = await until(() => control.shadowRoot.querySelector('input[type=range]'));
    expect([slider.min, slider.max, slider.value].map(Number)).to.eql([0, 0.002, 0.001]);
    expect(control.shadowRoot.textContent).to.contain('0.001');
    const fields = [...panelOf(viewer).querySelectorAll('input[type=text]')].filter((each) => each.checkVisibility());
    expect(fields.map(({ value }) => value)).to.have.members(['0.001', '0.001', '0.004']);
  });

  it('come with a message beside a formula that has a typo, until it is mended', async () => {
    const viewer = await show(
      `<scene-viewer panel="of" ${WIDE}><scene-surface of="sin(x)" segments="2"></scene-surface></scene-viewer>`,
    );
    const messages = () => [...panelOf(viewer).querySelectorAll('.problem')].map((each) => each.textContent).join('');
    const type = (text) =>
      Object.assign(named(viewer, 'of'), { value: text }).dispatchEvent(new Event('change', { bubbles: true }));
    type('sni(x)');
    await until(() => /Did you mean sin/.test(messages()));
    type('cos(x)');
    await until(() => !messages());
  });

  it('are missing from an empty plot for a reason that the page is told', async () => {
    const viewer = add(
      '<scene-viewer><scene-surface of="x² + y² + z² = 25" segments="8"></scene-surface></scene-viewer>',
    );
    const warnings = record(viewer, 'warning');
    await viewer.rendered();
    expect(warnings.map(({ message }) => message).join()).to.match(/nothing is drawn.*Try range=/);
  });

  it('draw a graph that is written as an equation, with no range', async () => {
    const viewer = await show(`<scene-viewer ${FLAT}><scene-curve of="y = x²"></scene-curve></scene-viewer>`);
    expect((await viewer.pick(...flatPixel([1.2, 1.44])))?.element.localName).to.equal('scene-curve');
  });
});
