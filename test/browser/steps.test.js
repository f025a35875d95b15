import { sendKeys } from '@web/test-runner-commands';
import fc from 'fast-check';
import { FLAT, flatPixel } from './support/maths.js';
import {
  add,
  click,
  drag,
  expect,
  expectNear,
  nextFrame,
  pointIn,
  record,
  show,
  until,
  warnings,
} from './support/page.js';
import { difference, pixelsOf } from './support/pixels.js';

const part = (viewer, name) => viewer.shadowRoot.querySelector(`[part=${name}]`);
const ROOMY = 'style="width: 420px; height: 260px"';
const STEPS = [
  '<scene-step>One.</scene-step>',
  '<scene-step set="k: 2; #box.color: blue" duration="0.15" view="top">Two has <b>{=k}</b>, and many more words than the others.</scene-step>',
  '<scene-step set="#ball.hidden: false; #ball.position: =(k, 1, 0)" duration="0.15">Three.</scene-step>',
  '<scene-step set="k: 0.5; #box.hidden; fov: 30" duration="0.15" camera-position="4 2 -9">Four.</scene-step>',
];
const story = (steps = STEPS, attributes = '') => `<scene-viewer ${ROOMY} ${attributes}>
  <scene-var name="k" value="1"></scene-var>
  <scene-box id="box" size="=k" color="red"></scene-box>
  <scene-sphere id="ball" radius="=step / 10" hidden></scene-sphere>
  ${steps.join('')}
</scene-viewer>`;

describe('steps', () => {
  it('go on by mouse and keyboard, write only step, and move nothing in the page', async () => {
    const viewer = await show(story());
    const [changes, markup] = [record(viewer, 'change'), viewer.innerHTML];
    const picture = () => part(viewer, 'canvas').getBoundingClientRect().toJSON();
    const before = picture();
    expect(before.bottom).to.be.at.most(part(viewer, 'caption').getBoundingClientRect().top);
    await click(part(viewer, 'step-next'));
    await viewer.rendered();
    expect(part(viewer, 'caption').textContent).to.match(/^Two has 2, and/);
    part(viewer, 'step-next').focus();
    await sendKeys({ press: 'ArrowRight' });
    await viewer.rendered();
    const [box, ball] = viewer.querySelectorAll('[id]');
    expect([box.size, box.color, ball.hidden, ball.position, ball.radius]).to.eql([
      [2, 2, 2],
      'blue',
      false,
      [2, 1, 0],
      0.3,
    ]);
    expect([viewer.innerHTML, picture(), viewer.getAttribute('step'), warnings]).to.eql([markup, before, '3', []]);
    expect(changes).to.eql([2, 3].map((value) => ({ name: 'step', value })));
  });

  it('glide numbers and colours, and fade what is hidden', async () => {
    const viewer = await show(`<scene-viewer ${FLAT}>
      <scene-group id="g"><scene-box position="-1 0 0" size="0.8" color="red" shading="unlit"></scene-box></scene-group>
      <scene-box id="b" position="1 0 0" size="0.8" color="#000" shading="unlit"></scene-box>
      <scene-step></scene-step><scene-step set="#g.hidden; #b.color: #fff; #b.position: 1 1 0"></scene-step>
    </scene-viewer>`);
    viewer.style.height = `${400 - part(viewer, 'canvas').offsetHeight}px`;
    const recording = viewer.story.record();
    recording.show(2, 0.5);
    await viewer.rendered();
    const picture = pixelsOf(viewer);
    // A transparent box shows its front and its back.
    expectNear(picture.at(...flatPixel([-1, 0])), [255, 0, 0, 255 * 0.75], 4);
    expectNear(picture.at(...flatPixel([1, 0.8])), [128, 128, 128, 255], 1);
    recording.end();
  });

  it('keep a reader’s edit and camera within their step, and in toHTML()', async () => {
    const viewer = await show(story(STEPS, 'step="2"'));
    const variable = viewer.querySelector('scene-var');
    const second = pixelsOf(viewer);
    variable.edit('value', 1.5);
    await drag(pointIn(part(viewer, 'canvas')), [40, -30]);
    await until(() => !viewer.cameraController.gliding);
    await viewer.rendered();
    expect([variable.value, variable.getAttribute('value')]).to.eql([1.5, '1']);
    const [markup, edited] = [viewer.toHTML(), pixelsOf(viewer)];
    viewer.step = 1;
    await viewer.rendered();
    viewer.step = 2;
    await viewer.rendered();
    expect(difference(second, pixelsOf(viewer))).to.equal(0);
    viewer.remove();
    const copy = await show(markup);
    expect(difference(edited, pixelsOf(copy), 24), markup).to.be.below(0.002);
    copy.step = 1;
    await copy.rendered();
    expect(copy.querySelector('scene-var').value).to.equal(1);
  });

  it('frame all their content with one camera, so that what grows is seen to', async () => {
    const viewer = await show(story([STEPS[0], '<scene-step set="k: 3" duration="0"></scene-step>']));
    const [position, area] = [viewer.cameraPosition, pixelsOf(viewer).ink().area];
    viewer.step = 2;
    await viewer.rendered();
    expectNear(viewer.cameraPosition, position, 1e-9);
    expect(pixelsOf(viewer).ink().area / area).to.be.within(8, 11);
  });

  it('swing the camera round the content', async () => {
    const viewer = await show(`<sphere-viewer radius="1">
      <scene-step camera-position="-1.5 0 0.4" camera-target="-1 0 0"></scene-step>
      <scene-step camera-position="1.5 0 -0.1" camera-target="1.4 0 -0.9"></scene-step>
    </sphere-viewer>`);
    const recording = viewer.story.record();
    for (let fraction = 0; fraction < 1; fraction += 0.05) {
      recording.show(2, fraction);
      expect(Math.hypot(...viewer.cameraPosition)).to.be.at.least(1 - 1e-9);
    }
    recording.end();
  });

  it('say where a set goes wrong, and touch nothing but our own parameters', async () => {
    const set = 'kk: 1; #nothing.color: red; #box.colour: red; #note.hidden; onclick: x; k: =k + 1; #box.size: big';
    const viewer = await show(story([`<p id="note"></p><scene-step set="${set}"></scene-step>`]));
    await until(() => warnings.length >= 7);
    expect(warnings.map((warning) => warning.replace(/.*column /, ''))).to.eql([
      '1: kk is no variable, and no attribute of <scene-viewer>. Did you mean k?',
      '8: #nothing matches the id of no tag.',
      '29: <scene-box id="box"> has no attribute colour. Did you mean color?',
      '47: #note is a <p>, and only meshlight’s tags can be set.',
      '61: onclick is no variable, and no attribute of <scene-viewer>.',
      '73: the value of k depends on k itself. Write the number that it comes to.',
      warnings[6].replace(/.*column (84: size must be )/, '$1'),
    ]);
    expect([viewer.querySelector('p').hidden, viewer.onclick]).to.eql([false, null]);
  });

  it('give way to a variable called step, and reach functions and the tags of a repeat', async () => {
    const viewer = await show(`<scene-viewer ${FLAT}>
      <scene-var name="step" value="0.5"></scene-var><scene-var name="f(x)" value="=x"></scene-var>
      <scene-repeat range="i: 1..2"><scene-box id="b" position="=(f(i) - 1.5, 0, 0)" size="=step" color="red" shading="unlit"></scene-box></scene-repeat>
      <scene-step></scene-step><scene-step set="f: 2x - 1.5; #b.color: blue; #b.size: 0.2" duration="0"></scene-step>
    </scene-viewer>`);
    viewer.style.height = `${400 - part(viewer, 'canvas').offsetHeight}px`;
    await viewer.rendered();
    expectNear(pixelsOf(viewer).ink().area, 2 * 25 ** 2, 30);
    viewer.step = 2;
    await viewer.rendered();
    expectNear([pixelsOf(viewer).ink().area, ...pixelsOf(viewer).at(...flatPixel([1, 0]))], [200, 0, 0, 255, 255], 3);
  });
});

describe('a step’s picture depends only on its number', () => {
  const article = (steps) =>
    `<div>${story([], 'id="v"').replace(ROOMY, 'style="position: fixed; top: 0; right: 0"')}${steps.join('').replaceAll('<scene-step', '$& for="v" style="height: 100vh"')}</div>`;
  const scrollToStep = (viewer, index) => viewer.parentElement.querySelectorAll('scene-step')[index].scrollIntoView();
  const ACTIONS = {
    next: (viewer) => part(viewer, 'step-next').click(),
    back: (viewer) => part(viewer, 'step-back').click(),
    jump: (viewer, choice) => (viewer.step = choice + 1),
    turn: (viewer) => viewer.cameraController.steer((rig) => rig.orbit(40, 10)),
    slide: (viewer, choice) => viewer.querySelector('scene-var').edit('value', choice + 3),
    remove: (viewer, choice) => [...viewer.querySelectorAll('scene-step')].slice(2)[choice % 2]?.remove(),
    insert: (viewer, choice) => viewer.lastElementChild.insertAdjacentHTML('beforebegin', STEPS[choice]),
  };
  const moves = fc.tuple(fc.constantFrom(...Object.keys(ACTIONS)), fc.nat(3));

  for (const walk of fc.sample(fc.array(moves, { minLength: 8, maxLength: 12 }), { seed: 3, numRuns: 4 }))
    it(walk.map((move) => move.join(' ')).join(', '), async () => {
      const viewer = await show(story());
      for (const [name, choice] of walk) {
        ACTIONS[name](viewer, choice);
        await nextFrame();
      }
      const steps = [...viewer.querySelectorAll('scene-step')].map(({ outerHTML }) => outerHTML);
      viewer.step = viewer.step > 2 ? 2 : 3;
      await viewer.rendered();
      const [picture, step] = [pixelsOf(viewer), viewer.step];
      viewer.remove();
      expect(difference(picture, pixelsOf(await show(story(steps, `step="${step}"`))))).to.equal(0);
    });

  it('however fast an article is scrolled, and when it opens halfway down', async () => {
    const viewer = add(article(STEPS)).firstElementChild;
    await viewer.rendered();
    for (const index of [3, 0, 1, 3, 2]) {
      scrollToStep(viewer, index);
      await until(() => viewer.step === index + 1);
    }
    await viewer.rendered();
    const [picture, top] = [pixelsOf(viewer), scrollY];
    expect([part(viewer, 'steps').hidden, document.querySelector('scene-step:state(current)').textContent]).to.eql([
      true,
      'Three.',
    ]);
    expect(viewer.toHTML().match(/<scene-step [^>]*for="v"/g).length).to.equal(4);
    viewer.parentElement.remove();
    const reopened = add(article(STEPS)).firstElementChild;
    scrollTo(0, top);
    await reopened.rendered();
    expect([reopened.step, difference(picture, pixelsOf(reopened))]).to.eql([3, 0]);
  });
});

it('a hotspot flies the camera by mouse or keyboard, and view-buttons lists its own', async () => {
  const viewer = await show(`<sphere-viewer ${ROOMY} view-buttons="side reset" camera-position="0 0 5">
    <scene-view name="side" camera-position="3 0 3"></scene-view>
    <scene-label position="0 0 1" view="side">Side</scene-label>
  </sphere-viewer>`);
  const label = viewer.querySelector('scene-label');
  const buttons = [...viewer.shadowRoot.querySelectorAll('#buttons button')];
  expect(buttons.map(({ textContent }) => textContent.trim())).to.eql(['side', 'Reset view']);
  await click(label);
  await viewer.rendered();
  expectNear(viewer.cameraPosition, [3, 0, 3], 1e-6);
  await click(buttons[1]);
  await viewer.rendered();
  expectNear(viewer.cameraPosition, [0, 0, 5], 1e-6);
  label.shadowRoot.querySelector('button').focus();
  await sendKeys({ press: 'Enter' });
  await viewer.rendered();
  expect([viewer.view, viewer.toHTML().includes('view-buttons="side reset"')]).to.eql(['side', true]);
});

it('has a picture once it is rendered, though its steps bring the wish for more code', async () => {
  const markup = `<scene-viewer ${ROOMY}><scene-torus></scene-torus>${STEPS[0]}<scene-step view="top">Two.</scene-step></scene-viewer>`;
  for (let round = 0; round < 12; round++) {
    const viewer = add(markup);
    await viewer.rendered();
    expect(viewer.stats.triangles).to.be.above(0);
    viewer.remove();
  }
});
