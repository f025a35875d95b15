import { FLAT, FRONT } from './support/maths.js';
import { add, eventFrom, expect, expectNear, rejectionOf, show, until, warnings } from './support/page.js';
import { difference, expectSamePicture, pixelsOf } from './support/pixels.js';

describe('attributes and properties', () => {
  it('mirror each other, and go back to their defaults', async () => {
    const viewer = await show('<sphere-viewer segments="8" position="1, 2,3" scale="2" show-normals></sphere-viewer>');
    expect([viewer.segments, viewer.position, viewer.scale, viewer.showNormals]).to.eql([
      8,
      [1, 2, 3],
      [2, 2, 2],
      true,
    ]);
    Object.assign(viewer, { rings: 5, position: [0, 1, 0], showNormals: false });
    expect([viewer.getAttribute('rings'), viewer.getAttribute('position'), viewer.hasAttribute('show-normals')]).to.eql(
      ['5', '0 1 0', false],
    );
    viewer.removeAttribute('segments');
    await viewer.rendered();
    expect(viewer.stats.triangles).to.equal(2 * 20 * 4);
    expect(warnings).to.eql([]);
  });

  it('clamp or fall back, with one warning that says what is allowed', async () => {
    const viewer = await show(
      '<sphere-viewer segments="1" rings="many" kind="cube" color="blurple" position="1 2"></sphere-viewer>',
    );
    expect([viewer.segments, viewer.rings, viewer.kind, viewer.color, viewer.position]).to.eql([
      3,
      20,
      'uv',
      null,
      [0, 0, 0],
    ]);
    viewer.segments = 1;
    expect(warnings).to.have.length(5);
    expect(warnings[0]).to.equal('<sphere-viewer> segments="1" must be a whole number from 3 to 2048; using 3.');
    expect(warnings[2]).to.include('one of uv, ico');
  });
});

describe('spheres', () => {
  it('have the stated triangles, above 65,535 vertices too', async () => {
    const viewer = await show(`<sphere-viewer ${FLAT} segments="400" rings="300"></sphere-viewer>`);
    expect(viewer.stats).to.eql({ triangles: 2 * 400 * 299, lines: 0, points: 0, drawCalls: 1, passes: ['surfaces'] });
    expect(pixelsOf(viewer).ink().area).to.be.closeTo(Math.PI * 50 ** 2, 15);
    Object.assign(viewer, { kind: 'ico', subdivisions: 4 });
    await viewer.rendered();
    expect(viewer.stats.triangles).to.equal(20 * 4 ** 4);
  });

  it('tend to 4πr² and 4πr³/3', () => {
    const viewer = Object.assign(document.createElement('sphere-viewer'), { radius: 3, scale: 7 });
    const shortfalls = [8, 32, 256].map((segments) => {
      const { area, volume, watertight, max } = Object.assign(viewer, { segments, rings: segments }).measure();
      expect([watertight, max]).to.eql([true, [3, 3, 3]]);
      return [1 - area / (4 * Math.PI * 9), 1 - volume / (4 * Math.PI * 9)];
    });
    for (const which of [0, 1]) {
      expect(shortfalls[0][which]).to.be.above(shortfalls[1][which] * 10);
      expect(shortfalls[2][which]).to.be.within(0, 2e-4);
    }
  });
});

describe('the picture', () => {
  it('is transparent, antialiased and framed whole, and follows a resize', async () => {
    const viewer = add('<sphere-viewer segments="64" rings="64" shading="unlit"></sphere-viewer>');
    await eventFrom(viewer, 'load');
    expect(pixelsOf(viewer).at(0, 0)).to.eql([0, 0, 0, 0]);
    expect(
      pixelsOf(viewer).data.filter((value, index) => index % 4 === 3 && value > 0 && value < 255).length,
    ).to.be.above(100);
    viewer.style.cssText = 'width: 120px; height: 300px';
    await until(() => pixelsOf(viewer).width === 120);
    const { left, right, top, bottom } = pixelsOf(viewer).ink();
    expect(right - left)
      .to.be.within(96, 118)
      .and.closeTo(bottom - top, 2);
  });

  it('has a size when unstyled, and takes an aspect ratio', async () => {
    const viewer = await show('<sphere-viewer style="width: auto; height: auto"></sphere-viewer>');
    expect(pixelsOf(viewer)).to.include({ width: viewer.parentElement.offsetWidth, height: 400 });
    viewer.style.cssText = 'width: 300px; height: auto; aspect-ratio: 3';
    await viewer.rendered();
    expect(pixelsOf(viewer)).to.include({ width: 300, height: 100 });
    viewer.style.cssText = 'width: auto; height: auto';
    viewer.parentElement.style.cssText = 'display: flex; width: 250px';
    await viewer.rendered();
    expect(pixelsOf(viewer)).to.include({ width: 250, height: 400 });
  });

  it('does not widen the grid column that it stands in', async () => {
    const viewer = add(
      '<div style="display: grid; width: 250px"><div><sphere-viewer style="width: auto"></sphere-viewer></div></div>',
    ).querySelector('sphere-viewer');
    await viewer.rendered();
    expect(viewer.offsetWidth).to.equal(250);
  });

  it('follows fov and projection', async () => {
    const viewer = await show(`<sphere-viewer ${FRONT} segments="128" rings="128" fov="60"></sphere-viewer>`);
    const radius = () => Math.sqrt(pixelsOf(viewer).ink().area / Math.PI);
    expect(radius()).to.be.closeTo((100 * Math.tan(Math.asin(1 / 4))) / Math.tan(Math.PI / 6), 0.3);
    viewer.projection = 'orthographic';
    await viewer.rendered();
    expect(radius()).to.be.closeTo(100 / (4 * Math.tan(Math.PI / 6)), 0.3);
    Object.assign(viewer, { near: 1, far: 2.5 });
    await viewer.rendered();
    expect(radius()).to.equal(0);
  });

  it('comes as a PNG of its own size or of another', async () => {
    const viewer = await show('<sphere-viewer shading="unlit" color="red"></sphere-viewer>');
    const blob = await viewer.toBlob();
    expect(blob.type).to.equal('image/png');
    expectSamePicture(pixelsOf(await createImageBitmap(blob)), pixelsOf(viewer));
    const wide = pixelsOf(await createImageBitmap(await viewer.toBlob({ width: 900, height: 400 })));
    expect([wide.width, wide.height]).to.eql([900, 400]);
    expect(wide.ink().area / pixelsOf(viewer).ink().area).to.be.closeTo(4, 0.03);
    expect(await rejectionOf(viewer.toBlob({ width: 1e6 }))).to.be.instanceOf(RangeError);
  });
});

describe('toHTML', () => {
  it('leaves out defaults', async () => {
    const viewer = await show('<sphere-viewer segments="20" rings="9" scale="2" edges></sphere-viewer>');
    expect(viewer.toHTML()).to.equal('<sphere-viewer rings="9" edges scale="2"></sphere-viewer>');
  });

  it('reproduces a tree, a held camera and a stopped clock', async () => {
    const viewer = await show(`<scene-viewer auto-rotate paused><div><scene-group spin="0 40 0">
      <scene-sphere position="1 0 0" radius="0.4"></scene-sphere></scene-group></div><scene-plane></scene-plane></scene-viewer>`);
    viewer.querySelector('scene-plane').width = 3;
    viewer.time = 1.5;
    await viewer.rendered();
    const copy = await show(viewer.toHTML());
    expect(copy.querySelector('scene-group > scene-sphere').radius).to.equal(0.4);
    expect(difference(pixelsOf(copy), pixelsOf(viewer), 8)).to.be.below(0.003);
    expectNear(copy.cameraPosition, viewer.cameraPosition, 1e-3);
  });

  it('keeps text as text', async () => {
    const text = '"><img src=x onerror="throw 1"> & </script>';
    const viewer = await show('<sphere-viewer></sphere-viewer>');
    const source = `// ${text}\nvec4 shade(Surface s) { return vec4(1.0); }`;
    viewer.alt = text;
    viewer.append(
      Object.assign(document.createElement('script'), { type: 'x-shader/x-fragment', textContent: source }),
    );
    const copy = await show(viewer.toHTML());
    expect([copy.alt, copy.fragmentShader, copy.parentElement.querySelector('img')]).to.eql([text, source, null]);
    expect(copy.shadowRoot.querySelector('canvas').ariaLabel).to.equal(text);
  });
});
