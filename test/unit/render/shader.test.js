import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compile, extend } from '../../../src/gl/draw-call.js';
import { stageSource, variantKey } from '../../../src/gl/shader.js';

const main = { name: 'main', vert: 'MAIN_VERT', frag: 'MAIN_FRAG' };
const helper = { name: 'helper', frag: 'HELPER_FRAG' };
const shader = (more) => ({ chunks: [main], defines: {}, attributes: {}, uniforms: {}, ...more });

test('a stage is its defines, then its chunks in order', () => {
  const variant = extend(shader({ defines: { ON: true, OFF: false, UNSET: undefined, LIGHTS: 0 } }), {
    chunks: [helper],
  });
  const [vert, frag] = ['vert', 'frag'].map((stage) => stageSource(variant, stage));
  assert.match(frag, /^#version 300 es\n#define ML_ON true\n#define ML_LIGHTS 0\n[^]*HELPER_FRAG\nMAIN_FRAG\n$/);
  assert.match(vert, /MAIN_VERT\n$/);
  assert.doesNotMatch(vert, /mlFragColor|_FRAG|ML_OFF|ML_UNSET|undefined/);
});

test('keys differ just where the text does', () => {
  const variants = [
    {},
    { chunks: [helper, main] },
    { defines: { A: true } },
    { defines: { A: 0 } },
    { hooks: { vertex: 'x' } },
    { hooks: { fragment: 'x' } },
  ];
  assert.equal(new Set(variants.map((more) => variantKey(shader(more)))).size, variants.length);
  assert.equal(variantKey(shader({ defines: { A: false }, uniforms: { b: 1 } })), variantKey(shader()));
});

test('extending a shader leaves the chunks that it shares alone', () => {
  const chunks = [main];
  extend(shader({ chunks }), { chunks: [helper] });
  assert.deepEqual(chunks, [main]);
});

test('a command reads each uniform from its call, or else from the frame, whatever its name', () => {
  const first = shader({ uniforms: { count: 1 }, attributes: { mlPosition: 'a' }, hooks: { fragment: 'HOOK' } });
  const config = compile(
    (given) => given,
    first,
    () => ({ 'mlBones[40]': 7, time: 2 }),
  );
  const call = { uniforms: { count: 5, time: 0 }, attributes: { mlPosition: 'b' }, count: 36 };
  const read = (getters) => Object.fromEntries(Object.entries(getters).map(([name, get]) => [name, get({}, call)]));
  assert.deepEqual(read(config.uniforms), { 'mlBones[40]': 7, time: 0, count: 5 });
  assert.deepEqual(read(config.attributes), { mlPosition: 'b' });
  assert.equal(config.count({}, call), 36);
  assert.match(config.frag, /MAIN_FRAG\nHOOK/);
});
