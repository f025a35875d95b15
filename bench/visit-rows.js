// Whole visits to a page, as its reader has them: nothing is loaded before the clock starts.
import { visit } from './in-browser.js';
import { ballFile } from './inputs/files.js';
import { REDS } from './pages/plot-setting.js';
import { SIZE } from './pages/setting.js';

const LINK = { latency: 150, bitsPerSecond: 9e6 };
const BOX = `style="width: ${SIZE}px; height: ${SIZE}px"`;
const MESHLIGHT = '<script type="module" src="/dist/meshlight.js"></script>';
const CELLS = 64;

/** Each page calls `drawn`, once it has, with a function that gives its canvas. */
const onLoadOf = (tag) => `<script>
  const viewer = document.querySelector('${tag}');
  const canvas = () => viewer.shadowRoot.querySelector('canvas.show') ?? viewer.shadowRoot.querySelector('canvas');
  viewer.addEventListener('load', () => drawn(canvas));
</script>`;

const ourModel = ({ url }) => `${MESHLIGHT}<mesh-viewer src="${url}" ${BOX}></mesh-viewer>${onLoadOf('mesh-viewer')}`;

const theirModel = ({ url }) => `
  <script type="module" src="/peers/@google/model-viewer/dist/model-viewer.min.js"></script>
  <model-viewer src="${url}" ${BOX}></model-viewer>${onLoadOf('model-viewer')}`;

const OUR_PLOT = `${MESHLIGHT}
  <scene-viewer up="z" ${BOX}><scene-axes box aspect="1">
    <scene-surface of="sin(x) cos(y)" segments="${CELLS}" color-by="z" colormap="${REDS}" legend></scene-surface>
  </scene-axes></scene-viewer>${onLoadOf('scene-viewer')}`;

const THEIR_PLOT = `<script src="/peers/plotly.js-gl3d-dist-min/plotly-gl3d.min.js"></script>
  <div id="plot" ${BOX}></div>
  <script>
    const line = Array.from({ length: ${CELLS + 1} }, (_, index) => Math.PI * ((2 * index) / ${CELLS} - 1));
    const z = line.map((y) => line.map((x) => Math.sin(x) * Math.cos(y)));
    const colorscale = ${JSON.stringify(REDS.map((color, index) => [index, color]))};
    const layout = { margin: { l: 0, r: 0, t: 0, b: 0, autoexpand: false }, scene: { aspectmode: 'cube' } };
    Plotly.newPlot(plot, [{ type: 'surface', x: line, y: line, z, colorscale }], layout, { plotGlPixelRatio: 1 })
      .then(() => drawn(() => plot.querySelector('.gl-container canvas')));
  </script>`;

const visitRow = (name, work, peer, pages) => ({
  name: `visit-${name}`,
  work: `${work}, from navigation to pixels over ${LINK.latency} ms and ${LINK.bitsPerSecond / 1e6} Mbit/s`,
  async sides() {
    const [ours, theirs] = await pages();
    return { meshlight: visit(ours, LINK), [peer]: visit(theirs, LINK) };
  },
  // Each library frames its own picture.
  tolerance: 1,
  comparisons: [{ metric: 'time', peer, atLeast: 3 }],
});

export const visitRows = () => [
  visitRow('model', 'A small textured GLB', 'model-viewer', async () => {
    const file = await ballFile({ textured: true });
    return [ourModel(file), theirModel(file)];
  }),
  visitRow('plot', 'A coloured surface with axes and a legend', 'Plotly', () => [OUR_PLOT, THEIR_PLOT]),
];
