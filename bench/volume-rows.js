import { niftiFile } from '../scripts/models/nifti-file.js';
import { bytesFetched, inBrowser } from './in-browser.js';
import { generated } from './inputs/files.js';

const SIDE = 256;
const PEERS = ['NiiVue', 'vtk.js'];

/** A rippled ball in empty space. */
const ball = () =>
  new Uint8Array(SIDE ** 3).map((_, at) => {
    const [x, y, z] = [at % SIDE, (at >> 8) % SIDE, at >> 16].map((index) => index - (SIDE - 1) / 2);
    return Math.hypot(x, y, z) < 100 ? 170 + 80 * Math.sin(x / 9) * Math.sin(y / 9) * Math.sin(z / 9) : 0;
  });

/** vtk.js reads no NIfTI, so it gets the same bytes as raw image data. */
const vti = () => [
  `<VTKFile type="ImageData" version="1.0" byte_order="LittleEndian" header_type="UInt32">
<ImageData WholeExtent="0 255 0 255 0 255" Origin="0 0 0" Spacing="1 1 1"><Piece Extent="0 255 0 255 0 255">
<PointData Scalars="v"><DataArray type="UInt8" Name="v" format="appended" offset="0"/></PointData><CellData></CellData>
</Piece></ImageData>
<AppendedData encoding="raw">_`,
  new Uint8Array(new Uint32Array([SIDE ** 3]).buffer),
  ball(),
  '\n</AppendedData></VTKFile>',
];

async function sidesOf(sampler, show) {
  const rows = [0, 1, 2].map((row) => [0, 1, 2, 3].map((column) => Number(row === column)));
  const nifti = await generated('ball.nii', () => [niftiFile({ size: [SIDE, SIDE, SIDE], voxels: ball(), rows })]);
  return {
    meshlight: sampler(`volumes/meshlight.${show}`, nifti),
    NiiVue: sampler(`volumes/niivue.${show}`, nifti),
    'vtk.js': sampler(`volumes/vtk.${show}`, await generated('ball.vti', vti)),
  };
}

const timed = (timing) => (side, file) => inBrowser(timing, side, file);

export const volumeRows = () => [
  {
    name: 'volume-load',
    work: 'A volume of 256³, from URL to pixels',
    sides: () => sidesOf(timed('firstPicture'), 'still'),
    tolerance: 0.15,
    comparisons: PEERS.map((peer) => ({ metric: 'time', peer, atLeast: 2 })),
  },
  {
    name: 'volume-frame',
    work: 'The same volume turning, at one sample a voxel',
    sides: () => sidesOf(timed('animation'), 'turning'),
    tolerance: 0.15,
    comparisons: PEERS.map((peer) => ({ metric: 'frame', peer, atLeast: 1 })),
  },
  {
    name: 'volume-bytes',
    work: 'The code for that volume',
    sides: () =>
      sidesOf(
        (side, file) => bytesFetched(/meshlight/.test(side) ? '/dist/' : '/cache/code/volumes/', side, file),
        'still',
      ),
    samples: 1,
    tolerance: Infinity,
    comparisons: PEERS.map((peer) => ({ metric: 'bytes', peer, atMost: 160 })),
  },
];
