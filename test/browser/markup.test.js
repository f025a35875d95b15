import { FLAT } from './support/maths.js';
import { add, expect, show } from './support/page.js';
import { expectSamePicture, pixelsOf } from './support/pixels.js';

const ball = (x) => `<scene-sphere radius="=k" position="${x} 0 0"></scene-sphere>`;
const k = (value) => `<scene-var name="k" value="${value}"></scene-var>`;

describe('toHTML()', () => {
  it('writes axes that have no aspect', async () => {
    const viewer = await show('<scene-viewer><scene-axes></scene-axes></scene-viewer>');
    expect(viewer.toHTML()).to.equal('<scene-viewer>\n  <scene-axes></scene-axes>\n</scene-viewer>');
  });

  it('keeps each variable in its scope, also in a component, and leaves out other wrappers', async () => {
    const viewer = add(`<scene-viewer ${FLAT}>
      <section>${ball(-1)}${k(0.2)}</section><div><span>${ball(0)}</span>${k(0.3)}</div><my-figure></my-figure>
    </scene-viewer>`);
    viewer.lastElementChild.attachShadow({ mode: 'open' }).innerHTML = `<style>p {}</style>${ball(1)}${k(0.4)}`;
    await viewer.rendered();
    const copy = await show(viewer.toHTML());
    expect([...copy.querySelectorAll('scene-sphere')].map(({ radius }) => radius)).to.eql([0.2, 0.3, 0.4]);
    expect(copy.querySelector('span, style, my-figure')).to.equal(null);
    expectSamePicture(pixelsOf(copy), pixelsOf(viewer));
    expect(copy.toHTML()).to.equal(viewer.toHTML());
  });

  it('keeps the HTML that lies over the picture, as it is, but no script', async () => {
    const caption = 'A &lt;b&gt; <b>ball</b>, <i style="color: red">red</i>';
    const viewer = await show(`<scene-viewer>${caption}<scene-sphere></scene-sphere><script>go()</script>
      <p class="key">Key <scene-box></scene-box></p><img slot="poster" alt=""></scene-viewer>`);
    expect(viewer.toHTML().split(/\n */)).to.eql([
      '<scene-viewer>',
      caption,
      '<scene-sphere></scene-sphere>',
      '<p class="key">',
      'Key',
      '<scene-box></scene-box>',
      '</p>',
      '<img slot="poster" alt="">',
      '</scene-viewer>',
    ]);
  });
});
