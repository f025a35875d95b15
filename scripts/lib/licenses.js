import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { root } from './bundling.js';
import { OCCT_NOTICE } from './occt.js';

const read = (...path) => readFileSync(join(root, ...path), 'utf8').trim();

/** Draco, laz-perf, Tweakpane and saxes name their licences but ship no text. The terms are the same for every work. */
const STANDARD_TERMS = {
  'Apache-2.0': () => read('node_modules/typescript/LICENSE.txt'),
  ISC: () => read('node_modules/earcut/LICENSE').replace(/^[^]*?(?=Permission)/, ''),
  MIT: () => read('LICENSE').replace(/^[^]*?(?=Permission)/, ''),
};

/** All that is taken from three is the Basis transcoder, which has authors and terms of its own. */
const basisNotice = (version) =>
  [
    `Basis Universal transcoder, as built for three ${version} (Apache-2.0)`,
    'Copyright (c) Binomial LLC',
    STANDARD_TERMS['Apache-2.0'](),
    read('scripts/lib/zstd-license.txt'),
  ].join('\n\n');

function notice(folder) {
  const { name, version, license, author = `the authors of ${name}` } = JSON.parse(read(folder, 'package.json'));
  if (name === 'three') return basisNotice(version);
  const files = readdirSync(join(root, folder)).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  if (!files.length && !STANDARD_TERMS[license]) throw new Error(`${name} is bundled, but has no licence file.`);
  const texts = files.length
    ? files.map((file) => read(folder, file))
    : [`Copyright (c) ${author.name ?? author}`, STANDARD_TERMS[license]()];
  // The Mozilla licence asks that whoever gets the code be told where its source is.
  if (license === 'MPL-2.0')
    texts.unshift(`It is unchanged. Its source is in the npm package ${name}@${version}, under the terms below.`);
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

/** The licences of the packages that went into the builds. */
export function bundledLicenses(chunks) {
  const inputs = chunks.flatMap(({ moduleIds }) => moduleIds).map((id) => relative(root, id).replaceAll('\\', '/'));
  const folders = new Set(inputs.flatMap((path) => path.match(/^(?!.*\0).*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  const sections = [
    'The files in this folder include code from these packages.',
    ...[...folders].sort().map(notice),
    OCCT_NOTICE,
  ];
  return `${sections.join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}
