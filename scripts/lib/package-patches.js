// The few changes that packages need in order to run under a content security policy, in Node and in users' bundlers.
import { fileURLToPath } from 'node:url';

const GENERATED_CODE = JSON.stringify(fileURLToPath(new URL('../../src/gl/generated-code.ts', import.meta.url)));

/** Calls C++ from JavaScript, as the text that Embind would compile does. */
const INVOKER = `function (...values) {
  const destructors = needsDestructorStack ? [] : null;
  const types = argTypes.slice(isClassMethodFunc ? 1 : 2);
  if (isClassMethodFunc) values.unshift(this);
  const wired = types.map((type, index) => type.toWireType(destructors, values[index]));
  const result = cppInvokerFunc(cppTargetFunc, ...wired);
  if (destructors) runDestructors(destructors);
  else types.forEach((type, index) => type.destructorFunction?.(wired[index]));
  if (returns) return argTypes[0].fromWireType(result);
}`;

/** Calls JavaScript from C++: a method for kind 0, and a constructor for kind 1. */
const METHOD_CALLER = `(object, method, destructors, address) => {
  const values = types.map((type) => type.readValueFromPointer((address += type.argPackAdvance) - type.argPackAdvance));
  const result = kind === 1 ? new method(...values) : method.call(...(kind === 0 ? [object] : []), ...values);
  if (!retType.isVoid) return emval_returnValue(retType, destructors, result);
}`;

/** By the end of the file's path, each pattern with its replacement. */
const PATCHES = {
  // regl builds its commands with the Function constructor, which a content security policy forbids.
  'regl/dist/regl.min.js': [[/Function\.apply\(null,/, `require(${GENERATED_CODE}).makeFunction.apply(null,`]],
  // So does the Basis transcoder. It and the next two can also read files under Node, where we deal in bytes.
  'basis/basis_transcoder.js': [
    [/var ENVIRONMENT_IS_NODE=[^;]*/, 'const ENVIRONMENT_IS_NODE=false'],
    [/\brequire\("\w+"\)|\b__(file|dir)name\b/g, '(void 0)'],
    [/\bprocess\.argv\b/g, '[]'],
    [/let\[args,invokerFnBody\]=.*?\(\.\.\.closureArgs\)/, `var invokerFn=${INVOKER}`],
    [/newFunc\(Function,params\)\(\.\.\.args\)/, METHOD_CALLER],
    [/if \(typeof exports === 'object'[^]*$/, 'export default BASIS;'],
  ],
  // So does OpenCASCADE's script, which scripts/lib/occt.js writes to a file of its own.
  'dist/occt-import-js.js': [
    [/let\[args,invokerFnBody\]=.*?\(\.\.\.closureArgs\)/, `var invokerFn=${INVOKER}`],
    [/newFunc\(Function,params\)\(\.\.\.args\)/, METHOD_CALLER],
  ],
  // laz-perf refuses to start outside a browser, though it needs nothing of one when it is given its bytes.
  'laz-perf/lib/web/laz-perf.js': [
    [/if\(!\(typeof window=="object"\|\|typeof importScripts=="function"\)\)throw new Error\("[^"]*"\);/, ''],
    [/typeof require==="function"/, 'false'],
    [/if \(typeof exports === 'object'[^]*$/, 'export default createLazPerf;'],
  ],
  // Manifold also looks for its WebAssembly beside itself, which would have users' bundlers look for that file.
  'manifold-3d/manifold.js': [
    [/var ENVIRONMENT_IS_NODE=[^;]*/, 'const ENVIRONMENT_IS_NODE=false'],
    [/\b(require|import)\("node:\w+"\)/g, '(void 0)'],
    [/new URL\("manifold\.wasm",import\.meta\.url\)\.href|import\.meta\.url/g, '""'],
    [/\bprocess\.argv\b/g, '[]'],
  ],
  '@gltf-transform/core/dist/index.js': [[/import\("node:\w+"\)/g, 'undefined']],
  'draco3dgltf/draco_decoder_gltf_nodejs.js': [
    [/globalThis\.process\b|require\("node:fs"\)|\b__(file|dir)name\b/g, '(void 0)'],
    [/\bprocess\.argv\b/g, '[]'],
    [/typeof exports===?"object"&&typeof module[^]*$/, 'export default DracoDecoderModule;'],
  ],
};

/** Fails the build when a new version of a package no longer has the text. */
export function patch(source, id) {
  const [, replacements] = Object.entries(PATCHES).find(([end]) => id.replaceAll('\\', '/').endsWith(end));
  return replacements.reduce((text, [pattern, replacement]) => {
    if (!text.match(pattern)) throw new Error(`${id} no longer contains ${pattern}.`);
    return text.replace(pattern, replacement);
  }, source);
}

export const packagePatches = {
  name: 'package-patches',
  transform: { filter: { id: Object.keys(PATCHES).map((end) => `**/${end}`) }, handler: patch },
};

/** For the builds that hold their own Lit: it leaves no version lists on the page, and loads where there is no DOM. */
export const privateLit = {
  name: 'private-lit',
  transform: {
    filter: { id: /node_modules.*[\\/](lit-html|lit-element|reactive-element)\.js$/ },
    handler: (source) => `const page = typeof self === 'undefined' ? {} : self;
      const { HTMLElement = class {}, document = { createTreeWalker() {} } } = page;
      const litPropertyMetadata = new WeakMap();
      const globalThis = { trustedTypes: page.trustedTypes, litPropertyMetadata };
      ${source.replace(/Symbol\.metadata\?\?=/, '')}`,
  },
};
