import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readHdr } from '../../src/core/environment/hdr.ts';
import { prefilter } from '../../src/core/environment/prefilter.ts';
import { blankSky, directionAt } from '../../src/core/environment/sky.ts';
import { ModelFile } from '../../src/core/formats/model-file.ts';

const HEADER = '#?RADIANCE\n# made by a test\nFORMAT=32-bit_rle_rgbe\n\n';
const read = (text, ...bytes) =>
  readHdr(new ModelFile('sky.hdr', Buffer.concat([Buffer.from(text), Buffer.from(bytes.flat())])));
const reds = ({ rgb }) => [...rgb].filter((_, at) => at % 3 === 0);
/** With this exponent, a byte stands for itself. */
const ONE = 136;

test('a Radiance file reads the same in each of its three codings, and with either line ending', () => {
  const pixels = [5, 5, 5, 5, 5, 7, 8, 9].map((red) => [red, 3, 64, ONE]);
  const codings = [
    pixels.flat(),
    [pixels[0], [1, 1, 1, 4], ...pixels.slice(5)].flat(),
    [2, 2, 0, 8, 133, 5, 3, 7, 8, 9, 136, 3, 136, 64, 136, ONE],
  ];
  for (const header of [`${HEADER}-Y 1 +X 8\n`, '#?RGBE\r\n\r\n-Y 1 +X 8\r\n']) {
    for (const bytes of codings)
      assert.deepEqual(
        [...read(header, bytes).rgb],
        pixels.flatMap((pixel) => pixel.slice(0, 3)),
      );
  }
});

test('rows and columns may run either way, and an exponent of 0 is black', () => {
  const pixels = [
    [2, 0, 0, ONE],
    [2, 0, 0, ONE + 3],
    [2, 0, 0, ONE - 2],
    [2, 0, 0, 0],
  ].flat();
  assert.deepEqual(reds(read(`${HEADER}-Y 2 +X 2\n`, pixels)), [2, 16, 0.5, 0]);
  assert.deepEqual(reds(read(`${HEADER}+Y 2 +X 2\n`, pixels)), [0.5, 0, 2, 16]);
  assert.deepEqual(reds(read(`${HEADER}-Y 2 -X 2\n`, pixels)), [16, 2, 0, 0.5]);
});

test('a very wide sky is halved, and keeps its brightness', () => {
  const sky = read(
    `${HEADER}-Y 3 +X 4099\n`,
    Array(3 * 4099)
      .fill([6, 0, 0, ONE])
      .flat(),
  );
  assert.deepEqual([sky.width, sky.height, new Set(reds(sky))], [2050, 2, new Set([6])]);
});

test('a broken Radiance file is refused with its cause and its place', () => {
  const row = `${HEADER}-Y 1 +X 8\n`;
  const cases = [
    [['#?RADIANCE\nFORMAT'], /byte 17: its header has no end/],
    [[row.replace('rgbe', 'xyze')], /line 3: its format is "32-bit_rle_xyze"/],
    [[`${HEADER}+X 8 -Y 1\n`], /byte 52: a size such as/],
    [[`${HEADER}-Y 0 +X 8\n`], /a size such as/],
    [[`${HEADER}-Y 99999 +X 99999\n`], /past the limit of 8192 × 4096/],
    [[row, [2, 2, 0, 8, 133]], /byte 67: the file is truncated in row 1/],
    [[row, [2, 2, 0, 9]], /byte 66: row 1 is damaged/],
    [[row, [2, 2, 0, 8, 137, 1]], /row 1 is damaged/],
    [[row, [2, 2, 0, 8, 0, 0]], /row 1 is damaged/],
    [[row, [1, 1, 1, 2]], /row 1 is damaged/],
  ];
  for (const [file, message] of cases) assert.throws(() => read(...file), message);
});

test('a sun of one pixel gives the cosine as irradiance, with all its power', () => {
  const sky = blankSky(256, 128);
  const [x, y] = [150, 40];
  sky.rgb[(y * 256 + x) * 3] = 5000;
  const sun = directionAt((x + 0.5) / 256, (y + 0.5) / 128);
  const power = 5000 * ((2 * Math.PI) / 256) * (Math.PI / 128) * Math.sqrt(1 - sun[1] ** 2);
  const { levels, mean } = prefilter(sky, 36);
  assert.ok(Math.abs((mean * 4 * Math.PI) / power - 1) < 0.01);
  // In the octahedral square: up, +x, +z and -x.
  const texels = [
    [16, 16, sun[1]],
    [32, 16, sun[0]],
    [16, 32, sun[2]],
    [0, 16, 0],
  ];
  for (const [column, row, cosine] of texels) {
    const irradiance = Math.PI * levels.at(-1)[(row * 33 + column) * 3];
    assert.ok(Math.abs(irradiance / power - cosine) < 0.02, `${irradiance / power} against ${cosine}`);
  }
});
