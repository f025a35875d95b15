// The build that a page loads as it stands: one script, and chunks along the lines of users' jobs.
import { createHash } from 'node:crypto';
import { basename, posix } from 'node:path';
import { minifySync } from 'rolldown/utils';
import { bundle } from './bundling.js';
import { startChunks } from './chunk-loader.js';

const JOB_FILE = /[\\/]jobs[\\/][\w-]+\.ts$/;
/** A chunk of fewer characters is not worth a request of its own, and is copied into each file that needs it. */
const SMALL = 3000;

/** These, and all that they lead to. */
function closure(starts, next) {
  const found = new Set(starts);
  for (const each of found) for (const other of next(each)) found.add(other);
  return found;
}

/** Modules that the same jobs import share a chunk, which is named after those jobs. The bundler places the rest. */
function chunksByJob() {
  const names = new Map();
  function buildEnd() {
    const ids = [...this.getModuleIds()].sort();
    const reach = (starts) => closure(starts, (id) => this.getModuleInfo(id).importedIds);
    const inScript = reach(ids.filter((id) => this.getModuleInfo(id).isEntry));
    const jobs = ids.filter((id) => JOB_FILE.test(id) && this.getModuleInfo(id).dynamicallyImportedIds.length);
    const bases = new Map(jobs.map((job) => [job, [...reach([job])].filter((id) => jobs.includes(id))]));
    const builtOn = (job) => bases.get(job);
    const users = new Map();
    for (const job of jobs) {
      const loaded = builtOn(job).flatMap((each) => this.getModuleInfo(each).dynamicallyImportedIds);
      for (const id of reach(loaded)) users.set(id, [...(users.get(id) ?? []), job]);
    }
    for (const [id, all] of users) {
      const lowest = all.filter((job) => !all.some((other) => other !== job && builtOn(job).includes(other)));
      names.set(id, lowest.map((job) => basename(job, '.ts')).join('.'));
    }
    for (const id of inScript) names.set(id, 'base');
  }
  return { plugin: { name: 'chunks-by-job', buildEnd }, nameOf: (id) => names.get(id) };
}

/** Resolves to the script and then its chunks, which lie in `folder` as seen from the script. */
export async function bundleInChunks(input, { scriptName, folder, plugins }) {
  const jobs = chunksByJob();
  const chunks = await bundle({
    input,
    plugins: [...plugins, jobs.plugin],
    preserveEntrySignatures: 'allow-extension',
    output: {
      format: 'cjs',
      entryFileNames: 'main',
      chunkFileNames: '[name]',
      codeSplitting: { includeDependenciesRecursively: false, groups: [{ name: jobs.nameOf, debugName: 'jobs' }] },
      minify: true,
      minifyInternalExports: true,
      comments: false,
      esModule: false,
      generatedCode: { symbols: false },
    },
  });
  const byName = new Map(chunks.map((chunk) => [chunk.fileName, chunk]));
  const withImports = (name) => [...closure([name], (each) => byName.get(each).imports)];
  const inScript = withImports('main');
  const needsOf = (name) => withImports(name).filter((each) => each !== name && !inScript.includes(each));
  const isSmall = (name) => byName.get(name).code.length < SMALL;
  const toFetch = (name) => [name, ...needsOf(name).filter((each) => !isSmall(each))];
  const loading = (name) => `loadChunks("${toFetch(name).join('","')}")`;
  function linked({ fileName, code, dynamicImports }) {
    const text = code
      .replace(/require\((["`])\.\/([^"`]+)\1\)/g, 'require("$2")')
      .replace(/Promise\.resolve\(\)\.then\(\(\)=>require\("([^"]+)"\)\)/g, (_, name) => loading(name))
      // A CommonJS package is wrapped in one more call.
      .replace(/Promise\.resolve\(\)(?=\.then\(\(\)=>[\w$.]+\(require\("([^"]+)"\))/g, (_, name) => loading(name));
    const missed = dynamicImports.find((name) => name !== fileName && !text.includes(loading(name)));
    if (missed) throw new Error(`The bundler has written the import of ${missed} in ${fileName} in a new way.`);
    return text;
  }
  const fileOf = (names) => ({
    definitions: `{${names.map((name) => `"${name}"(exports,require,loadChunks,chunkFolder){${linked(byName.get(name))}}`)}}`,
    moduleIds: names.flatMap((name) => byName.get(name).moduleIds),
  });

  const fetched = new Set(chunks.flatMap(({ dynamicImports }) => dynamicImports.flatMap(toFetch)));
  const script = fileOf(inScript);
  const files = [...fetched]
    .filter((name) => !inScript.includes(name))
    .map((name) => {
      const inOtherFiles = toFetch(name).slice(1).flatMap(withImports);
      return { name, ...fileOf([name, ...needsOf(name).filter((each) => !inOtherFiles.includes(each))]) };
    });
  const allText = [script, ...files].map(({ definitions }) => definitions).join();
  const hash = createHash('sha256').update(allText).digest('hex').slice(0, 8);
  // The shorter names are the bundler's own, for the chunks.
  const exported = byName.get('main').exports.filter((name) => name.length > 2);
  const code = `${minifySync('loader.js', `${startChunks}`, { module: false }).code}
export const {${exported}}=startChunks(new URL("./${folder}",import.meta.url),"${hash}",${script.definitions});`;
  return [
    { fileName: scriptName.replace('[hash]', hash), code, moduleIds: script.moduleIds },
    ...files.map(({ name, definitions, moduleIds }) => ({
      fileName: posix.join(folder, `${name}-${hash}.js`),
      code: `export default ${definitions}`,
      moduleIds,
    })),
  ];
}
