// All that is generated from the one list of tags.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

const folder = new URL('../../src/elements/tags/', import.meta.url);
const files = readdirSync(folder, { recursive: true });

/** In the order in which they are defined: a scene's tags before the viewers that gather them. */
export const TAGS = JSON.parse(readFileSync(new URL('tags.json', folder), 'utf8'));

/** The file that declares a tag's class, from src/. It is named as the tag is. */
export function fileOfTag(tag) {
  const file = files.find((each) => basename(each) === `${tag}.ts`);
  if (!file) throw new Error(`tags.json lists ${tag}, but no folder beside it has ${tag}.ts.`);
  return join('elements/tags', file);
}

/** `meshlight:define/<tag>` registers one tag and exports its class. `meshlight:define` does so for all. */
export function defineModules(root) {
  const source = (file) => JSON.stringify(join(root, 'src', file));
  const defineOne = (tag) => {
    const name = tag.replace(/(?:^|-)(.)/g, (_, letter) => letter.toUpperCase());
    return `import { ${name} } from ${source(fileOfTag(tag))};
      import { register } from ${source('elements/register.ts')};
      register('${tag}', ${name});
      export { ${name} };`;
  };
  return {
    'meshlight:define': TAGS.map((tag) => `export * from 'meshlight:define/${tag}';`).join('\n'),
    ...Object.fromEntries(TAGS.map((tag) => [`meshlight:define/${tag}`, defineOne(tag)])),
  };
}
