import { add, click, expect, expectNear, record, rejectionOf, show, sleep, until } from './support/page.js';
import { imageUrl, pixelsOf } from './support/pixels.js';

const BOX = '/file/test/fixtures/mesh-cases/obj/plain.obj';
const QUAD = 'mtllib a.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0.5 0.5\nusemtl m\nf 1/1 2/1 3/1 4/1\n';
const MTL = 'newmtl m\nKd 1 1 0\nmap_Kd a.png\n';
const CYAN = await (
  await fetch(imageUrl(2, 2, (context) => ((context.fillStyle = 'cyan'), context.fillRect(0, 0, 2, 2))))
).blob();
const CORNERS = Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0);
const gltf = (uri) =>
  JSON.stringify({
    asset: { version: '2.0' },
    buffers: [{ uri, byteLength: 36 }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    accessors: [{ bufferView: 0, componentType: 5126, type: 'VEC3', count: 3 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
  });

/** Puts files in a new folder on the server. `manners` holds each one's query; see routes.js. */
async function folderWith(files, manners = {}) {
  const folder = `/served/${crypto.randomUUID()}/`;
  for (const [name, body] of Object.entries(files))
    await fetch(`${folder}${name}?${manners[name] ?? ''}`, { method: 'PUT', body });
  return { folder, release: (name) => fetch(folder + name, { method: 'POST' }) };
}
const textured = (manners) => folderWith({ 'a.obj': QUAD, 'a.mtl': MTL, 'a.png': CYAN }, manners);
const buffered = (manner) => folderWith({ 'a.gltf': gltf('a.bin'), 'a.bin': CORNERS }, { 'a.bin': manner });
const viewerOf = (src) => add(`<mesh-viewer src="${src}" shading="unlit" loading="eager"></mesh-viewer>`);
const messageIn = (viewer) => viewer.shadowRoot.querySelector('[role="alert"]')?.textContent.trim() ?? '';
const showing = (viewer, color) =>
  until(() => viewer.stats.triangles && `${pixelsOf(viewer).at()}` === `${[...color, 255]}`);

/** Holds back the timers of just this delay. */
function fakeTimers(delay) {
  const { setTimeout, clearTimeout } = window;
  const held = new Set();
  window.setTimeout = (run, ms, ...rest) => (ms === delay ? (held.add(run), run) : setTimeout(run, ms, ...rest));
  window.clearTimeout = (timer) => held.delete(timer) || clearTimeout(timer);
  return {
    fireAndRestore() {
      Object.assign(window, { setTimeout, clearTimeout });
      for (const run of held) run();
    },
  };
}

describe('a slow server', () => {
  it('holds no worker, whether a library or a buffer is late', async () => {
    const late = await Promise.all([
      buffered('manner=silent'),
      buffered('manner=silent'),
      textured({ 'a.mtl': 'manner=silent' }),
    ]);
    const viewers = late.map(({ folder }, i) => viewerOf(`${folder}a.${i < 2 ? 'gltf' : 'obj'}`));
    await until(() => viewers[2].stats.triangles);
    expect((await show(`<mesh-viewer src="${BOX}" loading="eager"></mesh-viewer>`)).stats.triangles).to.equal(12);
    await Promise.all(late.map(({ release }, i) => release(i < 2 ? 'a.bin' : 'a.mtl')));
    await Promise.all(viewers.map((viewer) => viewer.rendered()));
    expect(viewers.map((viewer) => viewer.measure().area)).to.eql([0.5, 0.5, 4]);
  });

  it('shows the geometry, then its colour, then its texture, also to a viewer that joins late', async () => {
    const { folder, release } = await textured({ 'a.mtl': 'manner=silent', 'a.png': 'manner=half' });
    const viewer = viewerOf(`${folder}a.obj`);
    const [progress, loads] = [record(viewer, 'progress'), record(viewer, 'load')];
    await until(() => viewer.stats.triangles);
    await release('a.mtl');
    await showing(viewer, [255, 255, 0]);
    const late = viewerOf(`${folder}a.obj`);
    await showing(late, [255, 255, 0]);
    const total = QUAD.length + MTL.length + CYAN.size;
    expect(progress.at(-1)).to.eql({ loaded: total - Math.ceil(CYAN.size / 2), total });
    expect([loads, progress.filter((each) => each.loaded === each.total)]).to.eql([[], []]);
    await Promise.all([release('a.png'), viewer.rendered(), late.rendered()]);
    expect([pixelsOf(viewer).at(), pixelsOf(late).at(), progress.at(-1)]).to.eql([
      [0, 255, 0, 255],
      [0, 255, 0, 255],
      { loaded: total, total },
    ]);
  });

  it('shows a surface whose texture= is late', async () => {
    const { folder, release } = await textured({ 'a.png': 'manner=silent' });
    const viewer = add(`<sphere-viewer texture="${folder}a.png" shading="unlit"></sphere-viewer>`);
    await showing(viewer, [200, 200, 200]);
    await Promise.all([release('a.png'), viewer.rendered()]);
    expectNear(pixelsOf(viewer).at(), [0, 255, 255], 0);
  });

  it('is named after 20 s of silence, is still waited for, and can be tried again', async () => {
    const again = await textured({ 'a.obj': 'manner=silent-once' });
    const patient = await textured({ 'a.png': 'manner=half' });
    const stalls = fakeTimers(20_000);
    const viewers = [again, patient].map(({ folder }) => viewerOf(`${folder}a.obj`));
    const warned = viewers.map((viewer) => record(viewer, 'warning'));
    await until(() => viewers[1].stats.triangles);
    await sleep(200);
    expect(warned).to.eql([[], []]);
    stalls.fireAndRestore();
    await until(() => viewers.every(messageIn));
    expect(messageIn(viewers[0])).to.match(/a\.obj.*20 seconds/);
    expect(messageIn(viewers[1])).to.match(/a\.png.*20 seconds/);
    expect(warned).to.eql(viewers.map((viewer) => [{ message: messageIn(viewer) }]));
    viewers.push(viewerOf(`${patient.folder}a.obj`));
    await until(() => messageIn(viewers[2]).includes('a.png'));

    await click(viewers[0].shadowRoot.querySelector('[aria-label="Retry"]'));
    await patient.release('a.png');
    for (const viewer of viewers) {
      await viewer.rendered();
      expect([messageIn(viewer), pixelsOf(viewer).at()]).to.eql(['', [0, 255, 0, 255]]);
    }
  });

  it('gives no share of a compressed reply, whose length is not that of the file', async () => {
    const knot = await (await fetch('/file/demo/models/knot.obj')).blob();
    const { folder, release } = await folderWith({ 'a.obj': knot }, { 'a.obj': 'manner=half&gzip' });
    const viewer = viewerOf(`${folder}a.obj`);
    const progress = record(viewer, 'progress');
    await until(() => progress.length);
    await Promise.all([release('a.obj'), viewer.rendered()]);
    expect([...new Set(progress.map(({ total }) => total))]).to.eql([0, knot.size]);
  });
});

describe('a file that is large enough to be read while it arrives', () => {
  const SIDE = 250;
  const corner = (x, y) => y * (SIDE + 1) + x + 1;
  const across = (count, line) =>
    Array.from({ length: count ** 2 }, (_, i) => line(i % count, Math.floor(i / count))).join('\n');
  const SHEET = `${across(SIDE + 1, (x, y) => `v ${x}.000000 ${y}.000000 0.000000`)}
    ${across(SIDE, (x, y) => `f ${corner(x, y)} ${corner(x + 1, y)} ${corner(x + 1, y + 1)} ${corner(x, y + 1)}`)}\n`;
  const sheetAt = (manner, text = SHEET) => folderWith({ 'a.obj': text }, { 'a.obj': manner });
  async function halfCome(folder) {
    const viewer = viewerOf(`${folder}a.obj`);
    const progress = record(viewer, 'progress');
    await until(() => progress.at(-1)?.loaded > 2 ** 20);
    return viewer;
  }

  it('holds up no other, also when more of them stall than there are workers', async () => {
    const late = await Promise.all(['', '', '&gzip'].map((more) => sheetAt(`manner=half${more}`)));
    const viewers = await Promise.all(late.map(({ folder }) => halfCome(folder)));
    expect((await show(`<mesh-viewer src="${BOX}" loading="eager"></mesh-viewer>`)).stats.triangles).to.equal(12);
    await Promise.all(late.map(({ release }) => release('a.obj')));
    await Promise.all(viewers.map((viewer) => viewer.rendered()));
    expect(viewers.map((viewer) => viewer.measure().area)).to.eql(Array(3).fill(SIDE ** 2));
  });

  it('leaves nothing behind for the next, when it is given up, breaks off or is faulty', async () => {
    const viewer = await halfCome((await sheetAt('manner=half')).folder);
    const open = async (...served) => {
      viewer.src = `${(await sheetAt(...served)).folder}a.obj`;
      await viewer.rendered();
      return viewer.measure().area;
    };
    expect(await open('')).to.equal(SIDE ** 2);
    expect((await rejectionOf(open('manner=cut'))).message).to.include('connection broke');
    const faulty = await rejectionOf(open('', `${SHEET}v 1 two 3\n${SHEET}`));
    expect(faulty.message)
      .to.include('"two"')
      .and.include(`line ${SHEET.split('\n').length}`);
    expect(await open('', QUAD.replace('mtllib a.mtl\n', ''))).to.equal(4);
    expect(await open('')).to.equal(SIDE ** 2);
  });
});

describe('a side file that fails', () => {
  const causes = {
    'manner=status&status=403': '403',
    'manner=status&status=503': '503',
    'manner=cut': 'connection broke',
  };
  for (const [manner, cause] of Object.entries(causes)) {
    it(`is reported with its cause: ${cause}`, async () => {
      const viewer = viewerOf(`${(await textured({ 'a.png': manner })).folder}a.obj`);
      const warned = record(viewer, 'warning');
      await viewer.rendered();
      expect(warned.map(({ message }) => message).join())
        .to.include('"a.png"')
        .and.include(cause);
      const { message } = await rejectionOf(viewerOf(`${(await buffered(manner)).folder}a.gltf`).rendered());
      expect(message).to.include('"a.bin"').and.include(cause);
    });
  }

  it('on a server that does not allow the page is not called missing', async () => {
    const uri = `${location.origin.replace('127.0.0.1', 'localhost')}${(await buffered()).folder}a.bin`;
    const { folder } = await folderWith({ 'a.gltf': gltf(uri) });
    expect((await rejectionOf(viewerOf(`${folder}a.gltf`).rendered())).message).to.include('CORS');
  });
});

describe('addresses', () => {
  it('in a glTF file are asked for as written', async () => {
    const signed = await buffered('search=%3Fkey%3Da%252Fb');
    for (const uri of [
      `${signed.folder}a.bin?key=a%2Fb`,
      `../..${signed.folder}a.bin?key=a%2Fb`,
      `${(await buffered()).folder}a.bin`,
    ]) {
      const viewer = viewerOf(`${(await folderWith({ 'a.gltf': gltf(uri) })).folder}a.gltf`);
      await viewer.rendered();
      expect(viewer.measure().area).to.equal(0.5);
    }
  });

  it('that are not URLs are called that', async () => {
    expect((await rejectionOf(viewerOf('http://[').rendered())).message).to.equal(
      'Could not load http://[: that is not a valid URL.',
    );
  });
});
