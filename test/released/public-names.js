import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const LISTS = ['attributes', 'members', 'events', 'slots', 'cssParts', 'cssProperties'];

/** Every name that a page or a program can depend on in a built package, each as one line of text. */
export async function publicNames(folder) {
  const read = (path) => JSON.parse(readFileSync(join(folder, path), 'utf8'));
  const { exports, customElements } = read('package.json');
  const names = [];
  const expand = ([entry, path]) =>
    entry.includes('*')
      ? readdirSync(join(folder, 'dist/lib'))
          .flatMap((file) => `./dist/lib/${file}`.match(`^${path.replace('*', '(.*)')}$`)?.[1] ?? [])
          .map((match) => [entry, path].map((text) => text.replace('*', match)))
      : [[entry, path]];
  for (const [entry, path] of new Map(Object.entries(exports).flatMap(expand))) {
    names.push(`entry ${entry}`);
    if (!path.endsWith('.js')) continue;
    const module = await import(pathToFileURL(join(folder, path)));
    for (const name of Object.keys(module)) names.push(`entry ${entry} exports ${name}`);
  }
  for (const tag of read(customElements).modules.flatMap((module) => module.declarations)) {
    for (const list of LISTS) for (const { name } of tag[list]) names.push(`${tag.tagName} ${list} ${name}`.trim());
    for (const { name, type } of tag.attributes) {
      for (const [choice] of type.text.matchAll(/'[^']*'/g)) names.push(`${tag.tagName} ${name} takes ${choice}`);
    }
  }
  return names.sort();
}
