/**
 * Runs the script of a page or a worker, and fetches its chunks. Its text is copied into that script.
 *
 * A chunk is a function that is given its imports, and not a module that names them. So a chunk and all that it needs
 * come in one round trip, and the script may be renamed or carry a query without being loaded a second time.
 */
export function startChunks(folder, hash, definitions) {
  const modules = {};
  const fetches = {};
  const failures = {};

  function fetchChunk(name) {
    // Firefox remembers a failed import for as long as the page lives, so each new try has an address of its own.
    const url = new URL(`${name}-${hash}.js${failures[name] ? `?retry=${failures[name]}` : ''}`, folder);
    return (fetches[name] ??= import(url.href).then(
      (file) => Object.assign(definitions, file.default),
      (error) => {
        delete fetches[name];
        failures[name] = (failures[name] ?? 0) + 1;
        throw error;
      },
    ));
  }

  function require(name) {
    if (!modules[name]) definitions[name]((modules[name] = {}), require, load, folder);
    return modules[name];
  }

  async function load(...names) {
    await Promise.all(names.filter((name) => !definitions[name]).map(fetchChunk));
    return require(names[0]);
  }

  return require('main');
}
