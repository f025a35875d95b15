import { GROUP_REDS, REDS, slide } from './plot-setting.js';
import { addTag, SIZE } from './setting.js';

const addScript = (src) =>
  new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement('script'), { src, onload, onerror })),
  );

await addScript('/peers/plotly.js-gl3d-dist-min/plotly-gl3d.min.js');
const { Plotly } = window;

const colorscale = REDS.map((color, index) => [index, color]);
const lineOf = (cells) => Array.from({ length: cells + 1 }, (_, index) => Math.PI * ((2 * index) / cells - 1));

/** `changed(k)` gives the fields of the trace that a slider changes. */
async function show(trace, changed) {
  const plot = addTag('div');
  const scene = { aspectmode: 'cube', camera: { eye: { x: 1, y: -2.2, z: 0.8 } } };
  const layout = { width: SIZE, height: SIZE, margin: { l: 0, r: 0, t: 0, b: 0, autoexpand: false }, scene };
  await Plotly.newPlot(plot, [trace].flat(), layout, { plotGlPixelRatio: 1, displayModeBar: false });
  if (changed) slide((k) => Plotly.restyle(plot, changed(k)));
  return () => [plot.querySelector('.gl-container canvas')];
}

function wave(cells, slides) {
  const line = lineOf(cells);
  const heights = (k) => line.map((y) => line.map((x) => Math.sin(k * x) * Math.cos(y)));
  return show(
    { type: 'surface', x: line, y: line, z: heights(1), colorscale },
    slides && ((k) => ({ z: [heights(k)] })),
  );
}

export const surface = ({ cells }) => wave(cells);
export const slider = ({ cells }) => wave(cells, true);

/** The samples stay the same, and only the level moves. */
export function gyroid({ cells }) {
  const line = lineOf(cells);
  const points = line.flatMap((x) => line.flatMap((y) => line.map((z) => [x, y, z])));
  const [x, y, z] = [0, 1, 2].map((axis) => points.map((point) => point[axis]));
  const { sin, cos } = Math;
  const value = points.map(([x, y, z]) => sin(x) * cos(y) + sin(y) * cos(z) + sin(z) * cos(x));
  const level = (k) => ({ isomin: k - 1, isomax: k - 1 + 1e-6 });
  const hidden = { show: false };
  const look = { colorscale, surface: { count: 1 }, caps: { x: hidden, y: hidden, z: hidden } };
  return show({ type: 'isosurface', x, y, z, value, ...look, ...level(1) }, level);
}

/** In chunks, so that the rows are never all held as objects. */
async function forEachRow(url, header, visit) {
  await addScript('/peers/papaparse/papaparse.min.js');
  const text = await (await fetch(url)).text();
  window.Papa.parse(text, {
    header,
    skipEmptyLines: true,
    chunkSize: 1 << 20,
    chunk: ({ data }) => data.forEach(visit),
  });
}

export async function table({ url }) {
  const columns = { x: [], y: [], z: [], heat: [] };
  await forEachRow(url, true, (row) => {
    for (const name in columns) columns[name].push(+row[name]);
  });
  const { heat: color, ...place } = columns;
  return show({
    type: 'scatter3d',
    mode: 'markers',
    ...place,
    marker: { size: 1.5, color, colorscale, showscale: true },
  });
}

/** A trace for each category, as Plotly Express makes them. */
async function grouped(url, slides) {
  const byGroup = new Map();
  await forEachRow(url, true, (row) => {
    if (!byGroup.has(row.group)) byGroup.set(row.group, { x: [], y: [], z: [], year: [] });
    for (const [name, values] of Object.entries(byGroup.get(row.group))) values.push(+row[name]);
  });
  const inYear = (k) => (group, axis) => group[axis].filter((_, row) => group.year[row] === Math.round(1000 * k) % 10);
  const chosen = slides ? inYear(1) : (group, axis) => group[axis];
  const traces = [...byGroup].map(([name, group], index) => ({
    ...{ type: 'scatter3d', mode: 'markers', name, marker: { size: 1.5, color: GROUP_REDS[index] } },
    ...Object.fromEntries([...'xyz'].map((axis) => [axis, chosen(group, axis)])),
  }));
  const changed = (k) =>
    Object.fromEntries([...'xyz'].map((axis) => [axis, [...byGroup.values()].map((group) => inYear(k)(group, axis))]));
  return show(traces, slides && changed);
}

export const groups = ({ url }) => grouped(url);
export const years = ({ url }) => grouped(url, true);

export async function matrix({ url }) {
  const z = [];
  await forEachRow(url, false, (row) => z.push(row.map(Number)));
  return show({ type: 'surface', z, colorscale });
}
