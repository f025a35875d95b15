import { liveOf, spy } from './support/gl-spy.js';
import { add, expect, show, until } from './support/page.js';
import { pixelsOf } from './support/pixels.js';

const solid = (rgb) => `vec4 shade(Surface s) { return vec4(${rgb}, 1.0); }`;

describe('many viewers', () => {
  it('leave no GL objects, listeners or workers after 48 come, change and go', async () => {
    const state = () => [spy.live.size, spy.listeners, spy.workers].join();
    // regl tries out float textures when it starts, and keeps that one texture and its framebuffer.
    (await show('<sphere-viewer></sphere-viewer>')).remove();
    await until(() => spy.live.size === 2);
    const before = state();
    const kinds = [
      (i) => `<sphere-viewer segments="${3 + (i % 40)}" edges ${i % 20 ? '' : 'panel probe'}></sphere-viewer>`,
      (i) =>
        `<mesh-viewer src="/file/demo/models/shard.obj?${i % 7}" texture="/file/demo/models/flag.png"></mesh-viewer>`,
      () => '<particle-viewer count="50"></particle-viewer>',
      () =>
        '<scene-viewer camera-link="all"><scene-plane></scene-plane><scene-plane></scene-plane><scene-label>A</scene-label></scene-viewer>',
    ];
    for (let round = 0; round < 2; round++) {
      const box = add(`<div>${Array.from({ length: 24 }, (_, i) => kinds[i % 4](round * 24 + i)).join('')}</div>`);
      for (const viewer of box.children) viewer.style.cssText = 'width: 16px; height: 16px; float: left';
      await Promise.all([...box.children].map((viewer) => viewer.rendered()));
      await Promise.all([...box.children].map((viewer) => Object.assign(viewer, { color: 'red', fov: 30 }).rendered()));
      box.remove();
    }
    expect(state()).to.not.equal(before);
    await until(() => state() === before);
  });
});

describe('shader hooks', () => {
  it('leak no programs in forty edits', async () => {
    const viewer = await show('<sphere-viewer segments="3" rings="2" style="width: 8px; height: 8px"></sphere-viewer>');
    for (let edit = 0; edit < 40; edit++) {
      // Every fourth edit is a typing error.
      viewer.fragmentShader = solid(`vec3(${edit}.0 / 39.0)${edit % 4 === 1 ? '!' : ''}`);
      await viewer.rendered().catch(() => {});
    }
    expect(pixelsOf(viewer).at()).to.eql([255, 255, 255, 255]);
    await until(() => liveOf(WebGLProgram) === 1 && liveOf(WebGLShader) === 2);
  });
});
