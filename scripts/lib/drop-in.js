import { createHash } from 'node:crypto';
import { dirname, join, resolve } from 'node:path';
import { transform } from 'esbuild';
import { rollup } from 'rollup';
import { groupChunks, plainName } from './chunk-groups.js';

/** Stands for the build's hash. One hash in all names compresses well, and nearly every chunk changes with the first. */
const BUILD = 'BUILD_HASH';

/**
 * esbuild makes a chunk for every set of entries that share code, so a bare tag would fetch some twenty files. Rollup
 * joins those that always load together.
 */
export async function mergeChunks(build, outdir, entryName, folder, groups) {
  const sources = new Map(build.outputFiles.map((file) => [file.path, file.text]));
  const merged = await rollup({
    input: join(outdir, entryName),
    preserveEntrySignatures: 'strict',
    logLevel: 'silent',
    plugins: {
      name: 'in-memory',
      resolveId: (id, importer) => (importer ? resolve(dirname(importer), id) : id),
      load: (id) => sources.get(id),
    },
  });
  const uses = new Map();
  const numbered = (name) =>
    uses.set(name, (uses.get(name) ?? 0) + 1).get(name) > 1 ? `${name}-${uses.get(name)}` : name;
  const { output } = await merged.generate({
    chunkFileNames: ({ name }) => `${folder}/${numbered(plainName(name))}-${BUILD}.js`,
    manualChunks: groupChunks(groups),
    onlyExplicitManualChunks: true,
    entryFileNames: entryName,
    hoistTransitiveImports: false,
    generatedCode: 'es2015',
  });
  const minified = await Promise.all(
    output.map(async ({ fileName, code }) => [
      fileName,
      (await transform(code, { minify: true, charset: 'utf8', format: 'esm' })).code,
    ]),
  );
  const hash = createHash('sha256').update(minified.join()).digest('hex').slice(0, 8);
  const outputFiles = minified.map(([fileName, text]) => ({
    path: join(outdir, fileName.replace(BUILD, hash)),
    contents: text.replaceAll(BUILD, hash),
  }));
  return { ...build, outputFiles };
}
