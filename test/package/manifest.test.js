import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../../scripts/lib/bundling.js';
import { entryPoints, importInstalled, readPackaged } from './installed.js';

const { customElements } = JSON.parse(readPackaged('package.json'));
const declarations = JSON.parse(readPackaged(customElements)).modules.flatMap((module) => module.declarations);
const namesOf = (list) => [...new Set(list.map(({ name }) => name))].sort();

test('the manifest has a class for every entry point of a tag', () => {
  const entries = entryPoints().filter((entry) => /^\.\/\w+-\w+$/.test(entry));
  assert.ok(entries.includes('./mesh-viewer'));
  assert.deepEqual(declarations.map(({ tagName }) => `./${tagName}`).sort(), entries.sort());
});

// The drop-in's Lit names this class when it lists the attributes.
globalThis.CSSStyleSheet ??= class {};

for (const specifier of ['meshlight', 'meshlight/dist/meshlight.js']) {
  test(`the manifest has the attributes and members of the classes in ${specifier}`, async () => {
    const classes = await importInstalled(specifier);
    for (const { name, attributes, members } of declarations) {
      assert.deepEqual(namesOf(attributes), classes[name].observedAttributes.toSorted(), name);
      for (const member of members) assert.ok(member.name in classes[name].prototype, `${name}.${member.name}`);
    }
  });
}

test('everything in the manifest is described', () => {
  for (const { tagName, description, attributes, members, events } of declarations) {
    assert.ok(description, tagName);
    for (const each of [...attributes, ...members, ...events]) assert.ok(each.description, `${tagName} ${each.name}`);
  }
});

const source = readdirSync(join(root, 'src'), { recursive: true })
  .filter((name) => name.endsWith('.ts'))
  .map((name) => readFileSync(join(root, 'src', name), 'utf8'))
  .join('\n');

const IN_SOURCE = {
  // The last form is a name in quotes within a template of several parts.
  cssParts: /(?:\spart="|\spart: '|'part', '|\.part = '|(?<=const part = `.*[?:] )' ?)([\w-]+)/g,
  slots: /<slot name="([\w-]+)/g,
  cssProperties: /(--meshlight-[\w-]+)/g,
  // An event whose name starts with meshlight- is internal.
  events: /\b(?:emit\([\w.#]+, |report\()'(?!meshlight-)([\w-]+)/g,
};

for (const [kind, pattern] of Object.entries(IN_SOURCE)) {
  test(`the manifest's ${kind} are those of the source`, () => {
    const used = [...source.matchAll(pattern)].map(([, name]) => ({ name }));
    assert.ok(used.length);
    assert.deepEqual(namesOf(declarations.flatMap((each) => each[kind])).filter(Boolean), namesOf(used));
  });
}
