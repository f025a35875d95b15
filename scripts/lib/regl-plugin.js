import { join } from 'node:path';
import { rewrite } from './source-plugins.js';

/**
 * regl is one closure, so a bundler cannot shake it. These functions serve features that meshlight does not use, and
 * are emptied: take a name off the list before using its feature.
 */
const UNUSED = {
  'cube maps': ['createTextureCube', 'createCubeFBO'],
  'vertex array objects': ['createVAO'],
  'commands called with an array of props': ['emitBatchProc', 'emitBatchBody'],
  profiling: ['emitProfile'],
  'its own canvas and frame loop': ['createCanvas', 'frame', 'handleRAF'],
  'ndarrays, nested arrays and half floats': [
    'transpose',
    'transposeData',
    'convertData',
    'flattenArray',
    'convertToHalfFloat',
  ],
  'changing a texture': ['subimage', 'setSubImage'],
  // A lost context is replaced, never restored.
  restoring: [
    'handleContextRestored',
    'restoreBuffers',
    'restoreTextures',
    'restoreRenderbuffers',
    'restoreFramebuffers',
    'restoreShaders',
    'restoreVAO',
  ],
};

function replaceOnce(source, pattern, replacement) {
  const found = source.match(new RegExp(pattern, 'gm'))?.length;
  if (found !== 1) throw new Error(`regl has changed: ${pattern} matches ${found ?? 0} times.`);
  return source.replace(new RegExp(pattern, 'm'), replacement);
}

/** regl as an ES module, trimmed, with its one use of the Function constructor pointed at ours. */
export const leanRegl = (root) =>
  rewrite('regl', /regl\.unchecked\.js$/, (source) => {
    const edits = [
      [String.raw`^\(function \(global, factory\) \{[^]*?\}\(this, `, 'export default (((factory) => factory())('],
      [String.raw`Function\.apply\(null,`, 'makeFunction.apply(null,'],
      // A mesh made in one frame may be shown in another, where instanceof fails.
      [String.raw`^var isTypedArray = function [^]*?^\}`, 'var isTypedArray = ArrayBuffer.isView'],
      [String.raw`^var createTimer = function [^]*?^\}`, 'var createTimer = function () {}'],
      [String.raw`^  REGLVAO\.prototype\.bindAttrs = [^]*?^  function restoreVAO`, '  function restoreVAO'],
      ...Object.values(UNUSED)
        .flat()
        .map((name) => [String.raw`^( *)function ${name} \([^]*?^\1\}$`, `$1function ${name} () {}`]),
    ];
    const body = edits.reduce((text, [pattern, replacement]) => replaceOnce(text, pattern, replacement), source);
    return `import { makeFunction } from ${JSON.stringify(join(root, 'src/gl/generated-code.ts'))};\n${body}`;
  });
