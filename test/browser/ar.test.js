import { sendKeys } from '@web/test-runner-commands';
import { USDLoader } from 'three/addons/loaders/USDLoader.js';
import { CUBE, gltfUrl } from './support/gltf.js';
import { click, expect, show, until } from './support/page.js';

const LAMP = '/raw/demo/models/lamp.glb';
const buttonOf = (viewer) => viewer.shadowRoot.querySelector('[part=ar]');
const wordsOf = (viewer) => buttonOf(viewer).textContent.trim();

const undo = [];
function pretend(object, name, value) {
  const before = Object.getOwnPropertyDescriptor(object, name);
  Object.defineProperty(object, name, { value, configurable: true });
  undo.push(() => (before ? Object.defineProperty(object, name, before) : delete object[name]));
}
afterEach(() => undo.splice(0).forEach((step) => step()));

/** The links that a viewer clicks. None is followed. */
function linksOf(viewer) {
  const links = [];
  const stop = (event) => event.target.localName === 'a' && (event.preventDefault(), links.push(event.target));
  viewer.shadowRoot.addEventListener('click', stop, true);
  return links;
}

describe('ar', () => {
  it('shows no button on a desktop', async () => {
    expect(buttonOf(await show(`<mesh-viewer src="${LAMP}" ar></mesh-viewer>`))).to.equal(null);
  });

  describe('on iOS', () => {
    const gesture = {};
    beforeEach(() => {
      pretend(DOMTokenList.prototype, 'supports', (token) => token === 'ar');
      pretend(navigator, 'userActivation', Object.assign(gesture, { isActive: true }));
    });
    const colorIn = async ({ href }) => {
      const scene = new USDLoader().parse(await (await fetch(href.split('#')[0])).arrayBuffer());
      return [...scene.getObjectByProperty('isMesh', true).material.color];
    };

    it('opens what is shown in Quick Look, at a fixed size', async () => {
      const viewer = await show('<sphere-viewer color="red" ar></sphere-viewer>');
      const links = linksOf(viewer);
      await click(buttonOf(viewer));
      const link = await until(() => links[0]);
      expect(link.href).to.match(/^blob:.*#allowsContentScaling=0$/);
      expect([link.rel, link.download, link.innerHTML]).to.eql(['ar', 'model.usdz', '<img>']);
      expect(await colorIn(link)).to.eql([1, 0, 0]);
      viewer.color = 'blue';
      buttonOf(viewer).focus();
      await sendKeys({ press: 'Enter' });
      expect(await colorIn(await until(() => links[1]))).to.eql([0, 0, 1]);
      viewer.ar = false;
      await until(() => !buttonOf(viewer));
    });

    it('asks for a second press once the gesture is over, and offers no stale file', async () => {
      gesture.isActive = false;
      const viewer = await show('<sphere-viewer color="red" ar></sphere-viewer>');
      const links = linksOf(viewer);
      const prepare = async () => (await click(buttonOf(viewer)), until(() => wordsOf(viewer) === 'Open in AR'));
      await prepare();
      viewer.color = 'lime';
      await viewer.rendered();
      expect(wordsOf(viewer)).to.equal('View in AR');
      await prepare();
      await viewer.rendered();
      expect(links).to.eql([]);
      await click(buttonOf(viewer));
      expect(await colorIn(links[0])).to.eql([0, 1, 0]);
    });

    it('has no button without a model, and says why a file could not be written', async () => {
      expect(buttonOf(await show('<scene-viewer ar></scene-viewer>'))).to.equal(null);
      const viewer = await show('<particle-viewer ar paused></particle-viewer>');
      await click(buttonOf(viewer));
      const notice = await until(() => viewer.shadowRoot.querySelector('[part=notice]'));
      expect(notice.textContent).to.include('nothing to write');
    });
  });

  describe('on Android', () => {
    beforeEach(() => pretend(navigator, 'userAgent', 'Mozilla/5.0 (Linux; Android 14) Chrome/130.0 Mobile'));

    it('hands the address of the file to Scene Viewer', async () => {
      const viewer = await show(`<mesh-viewer src="${LAMP}?a=1&b=;" ar><scene-label>Lamp</scene-label></mesh-viewer>`);
      const links = linksOf(viewer);
      await click(buttonOf(viewer));
      const [, query, intent] = /^intent:\/\/arvr\.google\.com\/scene-viewer\/1\.2\?(.*)#Intent;(.*);end;$/.exec(
        links[0].getAttribute('href'),
      );
      expect(Object.fromEntries(new URLSearchParams(query))).to.eql({
        file: `${location.origin}${LAMP}?a=1&b=;`,
        mode: 'ar_preferred',
        resizable: 'false',
      });
      expect(intent.split(';')).to.include(`S.browser_fallback_url=${encodeURIComponent(location.href)}`);
    });

    it('offers it only while the file is what is shown', async () => {
      const viewer = await show(
        `<scene-viewer ar><scene-group><scene-mesh src="${LAMP}"></scene-mesh></scene-group></scene-viewer>`,
      );
      const [group, mesh] = viewer.querySelectorAll('*');
      const expectButton = async (isThere, why) => (
        await viewer.rendered(),
        expect(!!buttonOf(viewer), why).to.equal(isThere)
      );
      const changes = { color: 'red', section: '1 0 0 0', explode: '1', units: 'mm', up: 'z', fit: '', hidden: '' };
      for (const [tag, name, value] of [
        ...Object.entries(changes).map((each) => [mesh, ...each]),
        [group, 'scale', '2'],
        [viewer, 'up', 'z'],
      ]) {
        tag.setAttribute(name, value);
        await expectButton(false, name);
        tag.removeAttribute(name);
        await expectButton(true, `no ${name}`);
      }
      const part = `<scene-part name="${mesh.parts.at(-1).name}" color="red"></scene-part>`;
      for (const [parent, markup] of [
        [mesh, part],
        [viewer, '<scene-box></scene-box>'],
      ]) {
        parent.insertAdjacentHTML('beforeend', markup);
        await expectButton(false, markup);
        parent.lastElementChild.remove();
        await expectButton(true, `no ${markup}`);
      }
      for (const src of [gltfUrl({ meshes: [CUBE] }), '/raw/demo/models/bracket.stl']) {
        mesh.src = src;
        await expectButton(false, src);
      }
    });
  });
});
