import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { geoKeysRecord, lasFile, wktRecord } from '../../../scripts/models/las-file.js';
import { loadAsset } from '../../../src/core/formats/formats.ts';
import { IncomingFile } from '../../../src/core/formats/incoming-file.ts';
import { readHeader, viewOf } from '../../../src/core/formats/las/header.ts';
import { Points } from '../../../src/core/formats/las/points.ts';
import { ModelFile } from '../../../src/core/formats/model-file.ts';
import { readModel } from '../../../src/core/formats/read-model.ts';
import { valuesOf } from '../../../src/core/geometry/values.ts';
import { COMPRESSED, pointAt, sampleFile } from '../../fixtures/las/points.js';

const read = (bytes) => readModel(bytes, { name: 'scan.las' });
const laz = (name) => new Uint8Array(readFileSync(`test/fixtures/las/${name}.laz`));
const placeOf = ({ streams, origin }, i) => origin.map((at, axis) => at + streams.positions[i * 3 + axis]);
const near = (actual, expected, tolerance) =>
  assert.ok(
    actual.every((value, at) => Math.abs(value - expected[at]) <= tolerance),
    `${actual} is not ${expected}`,
  );

function assertPoints(mesh, format, count) {
  assert.equal(mesh.indices.length, count);
  const values = valuesOf(mesh);
  for (let i = 0; i < count; i += count > 1000 ? 7 : 1) {
    const { place, intensity, classification, returnNumber, time, color } = pointAt(i);
    near(placeOf(mesh, i), place, 1e-5);
    assert.deepEqual(
      [values.intensity[i], values.classification[i], values.return_number[i], values.gps_time?.[i]],
      [intensity, classification, returnNumber, format === 0 || format === 2 ? undefined : time],
    );
    assert.equal(
      mesh.streams.colors?.subarray(i * 3, i * 3 + 3).join(),
      [2, 3, 5, 7, 8, 10].includes(format) ? color.map((part) => part >> 8).join() : undefined,
    );
  }
}

function changed(bytes, change) {
  change(viewOf(bytes));
  return bytes;
}

test('every point format of LAS is read, with extra bytes too', async () => {
  for (let format = 0; format <= 10; format++) {
    const model = await read(sampleFile(format, 300, { extra: format % 2 }));
    assertPoints(model.meshes[0], format, 300);
    assert.deepEqual([model.up, model.scan.classes, model.warnings], ['z', [2, 6, 9], []]);
  }
  assertPoints((await read(sampleFile(1, 300, { minor: 4 }))).meshes[0], 1, 300);
});

test('LAZ gives the same points, or says that its waveforms are in the way', async () => {
  for (const [name, [format, count]] of Object.entries(COMPRESSED)) {
    if (format === 4) await assert.rejects(read(laz(name)), /together with waveforms/);
    else assertPoints((await read(laz(name))).meshes[0], format, count);
  }
});

test('colours have 8 bits only if all of them fit, and count only if one is set', async () => {
  const colorsOf = async (...colors) =>
    (await read(lasFile(2, (i) => ({ place: [i, 0, 0], color: colors[i] }), { format: 2 }))).meshes[0].streams.colors;
  assert.deepEqual([...(await colorsOf([200, 1, 2], [3, 4, 255]))], [200, 1, 2, 3, 4, 255]);
  assert.deepEqual([...(await colorsOf([200, 1, 2], [0, 512, 65535]))], [0, 0, 0, 0, 2, 255]);
  assert.equal(await colorsOf([], []), undefined);
});

test('flags are no part of a class, and a stray point costs no precision', async () => {
  const at = (i) => ({ place: i ? [512000.001 + i, 1403000.002, 1] : [0, 0, 0], classification: 0x46 });
  const { meshes, scan } = await read(lasFile(9, at, { scale: [0.001, 0.001, 0.001] }));
  assert.deepEqual(scan.classes, [6]);
  near(placeOf(meshes[0], 3), at(3).place, 1e-5);
});

test('units come from GeoTIFF keys or from WKT, and mixed ones are reported', async () => {
  const projected = 'PROJCS["a",GEOGCS["b",UNIT["degree",0.01745]],UNIT["metre",1]]';
  const feet = await read(sampleFile(0, 9, { records: [geoKeysRecord({ 1024: 1, 3076: 9003, 4099: 9002 })] }));
  assert.equal(feet.units, 'ft');
  assert.equal((await read(sampleFile(6, 9, { extended: [wktRecord(projected)] }))).units, 'm');
  const compound = wktRecord(`COMPD_CS["c",${projected},VERT_CS["d",UNIT["foot",0.3048]]]`);
  const mixed = await read(sampleFile(6, 9, { records: [compound] }));
  assert.deepEqual([mixed.units, mixed.scan.heightScale], ['m', 0.3048]);
  assert.match(mixed.warnings[0], /x and y in m but heights in ft.*true proportion/);
});

test('degrees become metres, whether or not the file says that they are degrees', async () => {
  const at = (i) => ({ place: [10 + i * 0.01, 59.995 + i * 0.01, i * 30] });
  for (const records of [[geoKeysRecord({ 1024: 2 })], [wktRecord('GEOGCS["WGS 84",UNIT["degree",0.01745]]')], []]) {
    const { bounds, units, warnings } = await read(lasFile(2, at, { scale: [1e-7, 1e-7, 0.01], records }));
    // At 60° north, a degree is 55,800 m wide and 111,412 m long.
    near(bounds.max, [279, 557.06, 30], 0.01);
    assert.equal(units, 'm');
    assert.match(warnings[0], /in degrees/);
  }
});

test('past the limit, points are kept at even steps', () => {
  const bytes = lasFile(1000, (i) => ({ place: [i, 0, 0], intensity: i }));
  const header = readHeader(new ModelFile('scan.las', bytes));
  const points = new Points(header, 250);
  for (const first of [0, 500]) points.add(viewOf(bytes), header.start + first * 20, 500, 20);
  assert.deepEqual(
    [...points.intensity],
    Array.from({ length: 250 }, (_, i) => i * 4 + 3),
  );
});

test('a truncated file, or a count that it cannot hold, is refused', async () => {
  for (const bytes of [sampleFile(3), laz(3), laz(7)]) {
    for (const length of [10, 226, 400, bytes.length - 40])
      await assert.rejects(read(bytes.slice(0, length)), /scan\.las: it is truncated/);
    const countAt = bytes[25] === 4 ? 247 : 107;
    const inflated = changed(bytes, (view) => view.setUint32(countAt, 4e9, true));
    await assert.rejects(read(inflated), /states 4,000,000,000 points/);
  }
  await assert.rejects(read(changed(laz(3), (view) => view.setUint32(107, 40_000, true))), /truncated or damaged/);
  await assert.rejects(read(changed(sampleFile(3), (view) => view.setUint16(105, 20, true))), /does not fit/);
  await assert.rejects(read(sampleFile(0, 0)), /empty/);
});

async function arriving(bytes) {
  const incoming = await IncomingFile.open('scan.las', bytes.slice(0, 700), bytes.length, { asset: loadAsset });
  for (let at = 700; at < bytes.length; at += 333) incoming.add(bytes.slice(at, at + 333));
  return incoming.headStart.reader.finish(new ModelFile('scan.las', incoming.bytes));
}

test('a file that is read while it arrives gives the same points', async () => {
  const plain = sampleFile(7, 100_300, { extended: [wktRecord('LOCAL_CS["a",UNIT["foot",0.3048]]')] });
  for (const bytes of [plain, laz('3-long'), laz('7-long')]) {
    const { meshes, units } = await arriving(bytes);
    const [{ positions, streams, ...mesh }] = meshes;
    assertPoints({ ...mesh, streams: { ...streams, positions } }, 7, 100_300);
    assert.equal(units, bytes === plain ? 'ft' : undefined);
  }
  await assert.rejects(arriving(plain.subarray(0, 5000)), /but it holds 128/);
});

test('an arriving file shows its points so far, in the box of them all', async (t) => {
  t.mock.timers.enable({ apis: ['Date'] });
  for (const bytes of [sampleFile(3, 100_300), laz('3-long'), laz('7-long')]) {
    const previews = [];
    const options = { asset: loadAsset, preview: (model) => previews.push(model) };
    const incoming = await IncomingFile.open('scan.las', bytes.slice(0, 600), bytes.length, options);
    t.mock.timers.tick(100);
    incoming.add(bytes.slice(600, bytes.length * 0.7));
    const [{ meshes, bounds, origin }] = previews;
    near(placeOf(meshes[0], 0), pointAt(0).place, 0.3);
    near([origin[1] + bounds.max[1]], [pointAt(100_299).place[1]], 1e-4);
  }
});

test('where a wrong box hides the chunks of an arriving file, it is left to be read whole', async () => {
  const bytes = changed(laz('3-long'), (view) => view.setFloat64(179, 0, true));
  assert.equal(await arriving(bytes), undefined);
  assertPoints((await read(bytes)).meshes[0], 3, 100_300);
});
