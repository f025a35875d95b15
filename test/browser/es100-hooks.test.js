// Hooks are written in GLSL ES 1.00, with all that WebGL 1 allowed.
import { add, expect, expectNear, rejectionOf, show } from './support/page.js';
import { encode } from './support/maths.js';
import { pixelsOf } from './support/pixels.js';

const sphere = (fragment, vertex) =>
  `<sphere-viewer time="0.25" paused><script type="x-shader/x-fragment">${fragment}</script>${
    vertex ? `<script type="x-shader/x-vertex">${vertex}</script>` : ''
  }</sphere-viewer>`;
const returning = (red) => `vec4 shade(Surface s) { return vec4(${red}, 0.0, 0.0, 1.0); }`;

describe('a hook in GLSL ES 1.00', () => {
  const HALF_RED = {
    'defines functions that ES 3.00 has built in': [
      `float round(float x) { return floor(x + 0.5); }\nfloat tanh(float x) { return x / 4.0; }\n${returning('tanh(round(1.6))')}`,
    ],
    'uses its new keywords as names': [
      `uniform float smooth; // 0..1 = 0.25\nstruct Tap { float sample, filter; };\nconst float texture = 2.0;\n${returning('Tap(smooth, 0.0).sample * texture')}`,
    ],
    'starts a global from a uniform': [
      `#define TWO 2.0\nfloat a = 1.0, b = TWO * time;\nvec2 c = vec2(a, b);\n${returning('c.x * c.y')}`,
    ],
    'asks for the extension for derivatives': [
      `#extension GL_OES_standard_derivatives : enable\n#ifdef GL_OES_standard_derivatives\n${returning('0.5 + fwidth(1.0)')}\n#endif`,
    ],
    'passes a varying': [
      `precision mediump float;\nvarying float glow;\n${returning('glow')}`,
      'varying float glow;\nfloat inverse = 2.0 * time;\nvec3 displace(vec3 p, vec3 n, vec2 uv) { glow = inverse; return p; }',
    ],
  };
  for (const [name, hooks] of Object.entries(HALF_RED)) {
    it(name, async () => expectNear(pixelsOf(await show(sphere(...hooks))).at(), [encode(0.5), 0, 0, 255], 1));
  }

  it('keeps its own line numbers and names in an error', async () => {
    const viewer = add(sphere(`float a =\n  time;\nfloat round(float x) { return x; }\n${returning('round(a, a)')}`));
    expect((await rejectionOf(viewer.rendered())).message).to.match(/line 4: 'round'/);
  });
});
