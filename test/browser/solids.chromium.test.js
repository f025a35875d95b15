import { fileUrl } from './support/gltf.js';
import { FLAT } from './support/maths.js';
import { expect, meshlight, show } from './support/page.js';
import { pixelsOf } from './support/pixels.js';

const [AROUND, ACROSS] = [320, 160];

/** A ring of 102,400 triangles round the z axis, with a tube of radius 0.4 at radius 1. */
function ring({ insideOut = false } = {}) {
  const lines = [];
  const corner = (i, j) => (i % AROUND) * ACROSS + (j % ACROSS) + 1;
  for (let i = 0; i < AROUND; i++) {
    for (let j = 0; j < ACROSS; j++) {
      const [u, v] = [(2 * Math.PI * i) / AROUND, (2 * Math.PI * j) / ACROSS];
      const radius = 1 + 0.4 * Math.cos(v);
      lines.push(`v ${radius * Math.cos(u)} ${radius * Math.sin(u)} ${0.4 * Math.sin(v)}`);
      const face = [corner(i, j), corner(i + 1, j), corner(i + 1, j + 1), corner(i, j + 1)];
      lines.push(`f ${(insideOut ? face.reverse() : face).join(' ')}`);
    }
  }
  return `${lines.join('\n')}\n`;
}

/** Whether any triangles of `work` are drawn with faces culled. */
async function culls(work) {
  const { prototype } = WebGL2RenderingContext;
  const { enable } = prototype;
  let culled = false;
  prototype.enable = function (flag) {
    culled ||= flag === this.CULL_FACE;
    enable.call(this, flag);
  };
  await work().finally(() => (prototype.enable = enable));
  return culled;
}

/** The pictures of a file, and of the same triangles from code, which are drawn on both sides. */
async function compare(text, camera, attributes = '') {
  const scene = (src) => show(`<scene-viewer ${camera}><scene-mesh ${src} ${attributes}></scene-mesh></scene-viewer>`);
  let fromFile;
  const culled = await culls(async () => (fromFile = await scene(`src="${fileUrl(text)}"`)));
  const fromCode = await scene('');
  fromCode.firstElementChild.mesh = await meshlight.parseMesh(new TextEncoder().encode(text));
  expect(await culls(() => fromCode.rendered())).to.equal(attributes.includes('opacity'));
  expect(pixelsOf(fromFile).ink().area).to.be.above(2000);
  // On the outline, back faces that are drawn bleed into the colour.
  const [ours, theirs] = [fromFile, fromCode].map((viewer) => {
    const { data, width } = pixelsOf(viewer);
    const isInside = (at) => [0, 1, -1, width, -width].every((step) => data[(at | 3) + 4 * step] === 255);
    return data.map((value, at) => (at % 4 === 3 || isInside(at) ? value : 0));
  });
  // Rounding to the raster's grid may turn a sliver there over, which costs one sample.
  expect(ours.filter((value, at) => Math.abs(value - theirs[at]) > (at % 4 === 3 ? 64 : 1))).to.have.length(0);
  return culled;
}

describe('a large closed mesh', () => {
  const OUTSIDE = 'camera-position="0.5 -1 4" camera-target="0 0 0"';

  it('leaves out its back faces, and looks the same', async () => {
    expect(await compare(ring(), OUTSIDE)).to.equal(true);
  });

  it('keeps them where they show: inside out, from within, and see-through', async () => {
    expect(await compare(ring({ insideOut: true }), OUTSIDE)).to.equal(false);
    expect(await compare(ring(), 'camera-position="1 0 0" camera-target="1 1 0"')).to.equal(false);
    await compare(ring(), FLAT, 'opacity="0.5"');
  });
});
