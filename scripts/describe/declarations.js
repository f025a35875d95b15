import { elements } from './describe.js';
import { elementTypes } from './element-types.js';
import { reactTypes, vueTypes } from './framework-types.js';
import { sharedTypes } from './shared-types.js';
import { importUsed } from './signatures.js';

const reexport = (name) => `export * from './${name}.js';\n`;

/** The type declarations of every entry point, by path within dist/. */
export async function declarations() {
  const shared = await sharedTypes();
  const names = shared.exportsOf('shared');
  const withClasses = [...names, ...elements.map(({ className }) => className)];
  const lib = {
    ...shared.files,
    ...Object.fromEntries(
      elements.map((element) => [`${element.tag}.d.ts`, importUsed(elementTypes(element), names, './shared.js')]),
    ),
    'index.d.ts': ['shared', ...elements.map(({ tag }) => tag)].map(reexport).join(''),
    'react.d.ts': importUsed(reactTypes(), withClasses, './index.js'),
    'vue.d.ts': importUsed(vueTypes(), withClasses, './index.js'),
  };
  return {
    ...Object.fromEntries(Object.entries(lib).map(([name, text]) => [`lib/${name}`, text])),
    'meshlight.d.ts': reexport('lib/index'),
    'meshlight.standalone.d.ts': "import './lib/index.js';\n",
  };
}
