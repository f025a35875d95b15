import { expect } from 'chai';
import { executeServerCommand, sendKeys, sendMouse } from '@web/test-runner-commands';

export { expect };
export const meshlight = await import(`${location.origin}/raw/dist/meshlight.js`);

export const SIZE = 200;
const holder = document.body.appendChild(document.createElement('div'));
const sheet = new CSSStyleSheet();
sheet.replaceSync(
  `body { margin: 0 } sphere-viewer, mesh-viewer, particle-viewer, scene-viewer { width: ${SIZE}px; height: ${SIZE}px }`,
);
document.adoptedStyleSheets = [sheet];

const { warn } = console;
/** What has been written to console.warn during this test. */
export const warnings = [];
console.warn = (message) => (warnings.push(message), warn(message));

const errors = [];
const { error } = console;
console.error = (...words) => (errors.push(words.join(' ')), error(...words));

/** Has an error that nothing catches in that window fail the test. */
function watchErrors(page) {
  page.addEventListener('error', (event) => event.message && errors.push(event.error?.stack ?? event.message));
  page.addEventListener('unhandledrejection', ({ reason }) => errors.push(reason?.stack ?? reason));
}
watchErrors(window);

afterEach(() => {
  holder.replaceChildren();
  warnings.length = 0;
  scrollTo(0, 0);
  expect(errors.splice(0), 'uncaught errors and console errors').to.eql([]);
});

/** Adds markup to the page, and returns its first element. */
export function add(markup) {
  const box = holder.appendChild(document.createElement('div'));
  box.innerHTML = markup;
  return box.firstElementChild;
}

export async function show(markup) {
  const viewer = add(markup);
  await viewer.rendered();
  return viewer;
}

export const nextFrame = () => new Promise(requestAnimationFrame);
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
export const eventFrom = (target, type) =>
  new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
export const rejectionOf = (promise) =>
  promise.then(
    () => expect.fail('it resolved'),
    (error) => error,
  );

export async function until(condition) {
  for (let tries = 0; tries < 1500; tries++) {
    const result = await condition();
    if (result) return result;
    await sleep(20);
  }
  expect.fail(`never happened: ${condition}`);
}

/** The details of every such event from now on. */
export function record(target, type) {
  const details = [];
  target.addEventListener(type, (event) => details.push(event.detail));
  return details;
}

export function expectNear(actual, expected, tolerance) {
  const [numbers, wanted] = [actual, expected].map((value) =>
    ArrayBuffer.isView(value) ? [...value] : [value].flat(),
  );
  // A colour may be compared without its alpha.
  const lengths = wanted.length === 3 ? [3, 4] : [wanted.length || 1];
  expect(numbers.length, `${actual} against ${expected}`).to.be.oneOf(lengths);
  expect(wanted).to.not.eql([]);
  wanted.forEach((value, index) =>
    expect(numbers[index], `${actual} against ${expected}`).to.be.closeTo(value, tolerance),
  );
}

/** A point of an element, in whole pixels of the page; by default its middle. */
export function pointIn(element, x, y) {
  const box = element.getBoundingClientRect();
  return [Math.round(box.left + (x ?? box.width / 2)), Math.round(box.top + (y ?? box.height / 2))];
}

export async function click(element, x, y) {
  element.scrollIntoView({ block: 'nearest' });
  await sendMouse({ type: 'click', position: pointIn(element, x, y) });
}

export async function drag([x, y], [dx, dy], button = 'left') {
  await sendMouse({ type: 'move', position: [x, y] });
  await sendMouse({ type: 'down', button });
  for (const share of [0.25, 0.5, 1])
    await sendMouse({ type: 'move', position: [Math.round(x + dx * share), Math.round(y + dy * share)] });
  await sendMouse({ type: 'up', button });
  await nextFrame();
}

/** Key by key, since WebKit's driver takes two equal characters in a row for one. */
export async function typeKeys(text) {
  for (const type of text) await sendKeys({ type });
}

export const holdKey = (key, isDown) => executeServerCommand('hold-key', { key, isDown });

export async function dragWithShift(from, by) {
  await holdKey('Shift', true);
  await drag(from, by);
  await holdKey('Shift', false);
}

/** Waits until the camera has stopped gliding. */
export async function cameraAtRest(viewer) {
  let before;
  while (before !== `${viewer.cameraPosition}`) {
    before = `${viewer.cameraPosition}`;
    await sleep(60);
    await viewer.rendered();
  }
}

let lastId = 0;
/** The URL of a project file whose requests are counted; see routes.js. */
export function countedFile(path, options = '') {
  const id = `${Date.now()}-${Math.random()}-${lastId++}`;
  const log = async () => (await fetch(`/log?id=${id}`, { cache: 'no-store' })).json();
  return { url: `/file/${path}?id=${id}&${options}`, log, release: () => fetch(`/release?id=${id}`) };
}

/** Loads a page of its own in a frame, and returns its window. */
export async function openPage(html, policy = '') {
  const frame = add('<iframe width="700" height="450"></iframe>');
  frame.src = `/page?${new URLSearchParams({ html, policy })}`;
  await until(
    () => frame.contentWindow.location.pathname === '/page' && frame.contentDocument.readyState === 'complete',
  );
  watchErrors(frame.contentWindow);
  return frame.contentWindow;
}
