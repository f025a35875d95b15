import { sendKeys } from '@web/test-runner-commands';
import { add, click, expect, show, until } from './support/page.js';

await import('/node_modules/axe-core/axe.min.js');

describe('accessibility', () => {
  it('has no axe-core violations with every folder open, a control and an error', async () => {
    const size = 'style="width: 700px; height: 300px"';
    const box =
      add(`<main><scene-viewer panel alt="A scene" ${size}><scene-sphere id="a"></scene-sphere><scene-particles count="5"></scene-particles></scene-viewer>
      <mesh-viewer panel droppable src="/file/nothing" ${size}></mesh-viewer>
      <p><scene-control for="a" name="radius"></scene-control><scene-control for="a" name="position"></scene-control></p></main>`);
    for (const viewer of box.querySelectorAll('[panel]')) {
      await viewer.rendered().catch(() => {});
      for (const folder of viewer.shadowRoot.querySelectorAll('[aria-expanded="false"]')) folder.click();
    }
    await until(() => box.querySelector('scene-control').shadowRoot.querySelector('input'));
    const { violations, passes } = await window.axe.run(box);
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).to.eql([]);
    expect(passes.map(({ id }) => id)).to.include.members(['label', 'aria-input-field-name', 'button-name']);
  });

  it('is reached by Tab, with a name, a ring and a hint, and so is its panel', async () => {
    const before = add('<input>');
    const viewer = await show(
      '<sphere-viewer panel="rings" alt="A globe" style="width: 700px; height: 300px"></sphere-viewer>',
    );
    const root = viewer.shadowRoot;
    await click(before);
    await sendKeys({ press: 'Tab' });
    const canvas = root.activeElement;
    expect([canvas.role, canvas.ariaLabel, getComputedStyle(canvas).outlineStyle]).to.eql([
      'application',
      'A globe',
      'solid',
    ]);
    expect(root.getElementById(canvas.getAttribute('aria-describedby')).offsetWidth).to.be.above(0);
    for (let tabs = 0; tabs < 12 && root.activeElement?.role !== 'slider'; tabs++) await sendKeys({ press: 'Tab' });
    await sendKeys({ press: 'ArrowRight' });
    expect([viewer.rings, root.activeElement.ariaValueNow]).to.eql([21, '21']);
  });
});
