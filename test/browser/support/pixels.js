import { expect } from 'chai';

/** What a viewer's canvas, or any image, holds. */
export function pixelsOf(source) {
  const image = source.shadowRoot?.querySelector('canvas') ?? source;
  const { width, height } = image;
  const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d');
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const at = (x = width / 2, y = height / 2) => [
    ...data.subarray((Math.floor(y) * width + Math.floor(x)) * 4).subarray(0, 4),
  ];

  /** The area, centre and box of what is drawn, with each pixel weighted by its alpha. */
  function ink(accept = () => true) {
    const sum = { area: 0, x: 0, y: 0, left: width, right: 0, top: height, bottom: 0 };
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const weight = data[(y * width + x) * 4 + 3] / 255;
        if (!weight || !accept(at(x, y))) continue;
        sum.area += weight;
        sum.x += weight * (x + 0.5);
        sum.y += weight * (y + 0.5);
        Object.assign(sum, {
          left: Math.min(sum.left, x),
          right: Math.max(sum.right, x + 1),
          top: Math.min(sum.top, y),
          bottom: y + 1,
        });
      }
    }
    return { ...sum, centre: [sum.x / sum.area, sum.y / sum.area] };
  }
  return { width, height, data, at, ink };
}

/** The share of pixels that differ by more than `tolerance` in some channel, weighted by alpha. */
export function difference(a, b, tolerance = 0) {
  expect([a.width, a.height]).to.eql([b.width, b.height]);
  let count = 0;
  for (let i = 0; i < a.data.length; i += 4) {
    const gap = (channel) =>
      Math.abs((a.data[i + channel] * a.data[i + 3] - b.data[i + channel] * b.data[i + 3]) / 255);
    if (Math.max(gap(0), gap(1), gap(2), Math.abs(a.data[i + 3] - b.data[i + 3])) > tolerance) count++;
  }
  return count / (a.width * a.height);
}

export function expectSamePicture(a, b) {
  expect(a.ink().area).to.be.above(0);
  expect(difference(a, b)).to.equal(0);
}

/** A PNG as a data: URL, painted by `paint(context, width, height)`. */
export function imageUrl(width, height, paint) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  paint(canvas.getContext('2d'), width, height);
  return canvas.toDataURL();
}

/** Red, green above; blue, yellow below. */
export const quarters = (width, height) =>
  imageUrl(width, height, (context) =>
    ['red', 'lime', 'blue', 'yellow'].forEach((color, index) => {
      context.fillStyle = color;
      context.fillRect(((index % 2) * width) / 2, ((index >> 1) * height) / 2, width / 2, height / 2);
    }),
  );
