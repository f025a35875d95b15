import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { block, collection, gridPiece, vtkFile } from '../../scripts/models/vtk-file.js';
import { download, openFiles, visit } from './playground.js';
import { useSite } from './site.js';

const site = useSite();

test('the playground opens a series with its steps, and its download holds them all', async () => {
  // More steps than are ever loaded ahead. Each is a cube as wide as its number.
  const steps = Array.from({ length: 240 }, (_, step) => [step, `${step}.vtu`]);
  const cube = (side) => ({
    ...block([1, 1, 1], (...place) => place.map((part) => part * side)),
    cellData: { T: [1] },
  });
  const files = steps.map(([step, name]) => [
    name,
    vtkFile('UnstructuredGrid', '', (array) => gridPiece(array, cube(step + 1))),
  ]);
  const series = collection(steps.map(([time, name]) => [time, `run/${name}`]));
  const page = await site.newPage();
  await visit(site, page);
  const result = await openFiles(site, page, { ...Object.fromEntries(files), 'run.pvd': series });
  const shown = await result.$eval('mesh-viewer', ({ src, colorBy, timeline }) => [src, colorBy, timeline]);
  assert.deepEqual(shown, ['run.pvd', 'T', true]);
  const path = await download(site, page, '#download', 'scene.html');
  const saved = await site.newPage();
  await saved.goto(pathToFileURL(path).href);
  const side = await saved.$eval('mesh-viewer', async (viewer) => {
    Object.assign(viewer, { paused: true, time: 235 });
    await viewer.rendered();
    return (await viewer.measure()).max[0];
  });
  assert.equal(side, 236);
});
