// What every side draws. Everything is red, which is how a picture is recognised.
export const SIZE = 400;
export const SMALL_SIZE = 200;
export const FOV = 45;
export const DEGREES_A_SECOND = 30;

/** Half-diagonal 1, so that <mesh-viewer> leaves its size alone. */
export const BALL = { radius: 1 / Math.sqrt(3), segments: 20 };
export const METAL = { color: [0.9, 0.6, 0.3], metalness: 1, roughness: 0.5 };
export const MODEL_VIEW = { position: [0, 0, 2], target: [0, 0, 0] };
export const PLANE_VIEW = { position: [0, 2, 2.5], target: [0, 0, 0] };
export const FOUNTAIN_VIEW = { position: [0, 1, 5], target: [0, 1, 0] };
export const FOUNTAIN = { lifetime: 2, speed: 4, spread: 11, variation: 0.14, gravity: [0, -3.7, 0], size: 0.02 };

/** Small viewers in rows that are all on screen. */
export function gridOf(count) {
  let columns = Math.ceil(Math.sqrt(count));
  while (count % columns) columns++;
  return { columns, width: columns * SMALL_SIZE, height: (count / columns) * SMALL_SIZE };
}

/** Adds a square element to the page. */
export function addTag(tag, attributes = {}, size = SIZE, children = []) {
  const element = makeTag(tag, attributes, children);
  element.style.cssText = `width: ${size}px; height: ${size}px; float: left`;
  return document.body.appendChild(element);
}

export function makeTag(tag, attributes, children = []) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, [value].flat().join(' '));
  element.append(...children);
  return element;
}
