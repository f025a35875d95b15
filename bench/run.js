import { writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { parseArgs } from 'node:util';
import { assemblyRows } from './assembly-rows.js';
import { againstBuild } from './build-under-test.js';
import { bundleSides } from './bundle.js';
import { conditions } from './conditions.js';
import { cadRows } from './cad-rows.js';
import { scanRows } from './scan-rows.js';
import { volumeRows } from './volume-rows.js';
import { vtkRows } from './vtk-rows.js';
import { formulaRows } from './formula-rows.js';
import { growthRows } from './growth-rows.js';
import { heavyPlotRows } from './heavy-plot-rows.js';
import { cache } from './inputs/files.js';
import { loadRows } from './load-rows.js';
import { materialRows } from './material-rows.js';
import { plotRows, tableRow } from './plot-rows.js';
import { poseRows } from './pose-rows.js';
import { asMarkdown, asText, compare } from './report.js';
import { peerRows } from './rows.js';
import { sampleRow } from './sample-row.js';
import { splatRows } from './splat-rows.js';
import { transparencyRows } from './transparency-rows.js';
import { visitRows } from './visit-rows.js';

const FULL = { triangles: 1e6, viewers: 24, particles: 1e6, segments: 256, objects: 1000 };
const SMALL = { triangles: 4e4, viewers: 4, particles: 5e4, segments: 64, objects: 100 };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    samples: { type: 'string', default: '3' },
    against: { type: 'string' },
    small: { type: 'boolean' },
    help: { type: 'boolean' },
  },
});
const sizes = values.small ? SMALL : FULL;
const usual = [
  ...visitRows(),
  ...peerRows(sizes),
  ...loadRows(sizes),
  ...vtkRows(sizes),
  ...materialRows(sizes),
  ...formulaRows(sizes),
  ...poseRows(),
  ...plotRows(sizes),
  ...heavyPlotRows(),
  ...transparencyRows(),
  ...assemblyRows(sizes),
  ...cadRows(),
  ...scanRows(),
  ...volumeRows(),
  ...splatRows(sizes),
];
const all = [...usual, ...growthRows(sizes), tableRow('large-table', sizes.particles)];
const named = (word) => all.filter(({ name }) => `${name}-`.startsWith(`${word}-`));
const rounds = Number(values.samples);

if (values.help || !(Number.isInteger(rounds) && rounds > 0) || positionals.some((word) => !named(word).length)) {
  console.log(`npm run bench -- [rows] [--samples 3] [--small] [--against folder]

Rows: ${all.map(({ name }) => name).join(', ')}.
The start of a name, such as parse or growth, selects a group. With no rows, all but growth and large-table are run.
--small uses small inputs, to try the harness.
--against compares meshlight with another build of itself, such as the dist folder of an earlier commit.
GPU=1 in the environment draws on the machine's own graphics card, and not on software GL.`);
  process.exit(values.help ? 0 : 1);
}

const machine = await conditions();
console.log(machine);
await bundleSides();
const lines = [];
const samplesByRow = {};
for (const chosen of positionals.length ? new Set(positionals.flatMap(named)) : usual) {
  const row = values.against ? againstBuild(chosen, values.against) : chosen;
  console.log(`${row.name}: ${row.work}`);
  try {
    samplesByRow[row.name] = await sampleRow(row, rounds);
    const compared = compare(row, samplesByRow[row.name]);
    console.log(compared.map(asText).join('\n'));
    lines.push(...compared);
  } catch (error) {
    console.error(`  Not counted. ${error.message}`);
    process.exitCode = 1;
  }
}

const command = ['npm run bench', ...(process.argv[2] ? ['--', ...process.argv.slice(2)] : [])].join(' ');
const legend = `\`${command}\`: medians of ${rounds}, with the least and the most. A ratio is the other figure over ours.`;
const path = join(cache, 'results.md');
writeFileSync(path, `${asMarkdown(lines)}\n\n${legend}\n${machine}\n`);
writeFileSync(join(cache, 'samples.json'), JSON.stringify(samplesByRow, null, 2));
console.log(`The table is in ${relative('.', path)}, and every sample in samples.json beside it.`);
