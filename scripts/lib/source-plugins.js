import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { transformSync } from 'esbuild';

/** Provides modules by name. Each is its text, or a function that gives the text. */
export const generated = (modules) => ({
  name: 'generated',
  resolveId: { filter: { id: /^meshlight:/ }, handler: (id) => (id in modules ? `\0${id}` : undefined) },
  load: {
    filter: { id: /^\0meshlight:/ },
    handler(id) {
      const module = modules[id.slice(1)];
      return typeof module === 'function' ? module() : module;
    },
  },
});

const loading = (name, id, read) => ({ name, load: { filter: { id }, handler: read } });

/** Keeps the line ends round directives, and a space only between two words or two signs such as `- -`. */
const minifyGlsl = (source) =>
  source.replace(/\/\/.*/g, '').replace(/^#.*\n|(?:^(?!#).*\n)+/gm, (text) =>
    text[0] === '#'
      ? text
      : `${text
          .replace(/\s+/g, ' ')
          .replace(/ ?([,;=*/?:<>{}&|]) ?/g, '$1')
          .replace(/ ([+-]) (?![+-])/g, '$1')
          .trim()}\n`,
  );

/** A shader is its text. */
export const glsl = loading('glsl', /\.glsl$/, (path) => ({
  code: minifyGlsl(readFileSync(path, 'utf8')),
  moduleType: 'text',
}));

/** Temml's style sheet is its text. A shadow root cannot declare a font, so that part is left out. */
export const temmlCss = loading('temml-css', /Temml-Local\.css$/, (path) => ({
  code: transformSync(readFileSync(path, 'utf8').replace(/@font-face\s*{[^}]*}/g, ''), { loader: 'css', minify: true })
    .code,
  moduleType: 'text',
}));

/** A minifier takes the CSS in Lit's `css` tag for mere text. */
export const litCss = {
  name: 'lit-css',
  transform: {
    filter: { id: /src[\\/]elements/, code: 'css`' },
    handler: (source) =>
      source.replace(
        /\bcss`([^`$]*)`/g,
        (_, css) => `css\`${transformSync(css, { loader: 'css', minify: true, charset: 'utf8' }).code.trim()}\``,
      ),
  },
};

/** WebAssembly is its bytes. The Basis transcoder's are gzipped first, which halves the script that holds them. */
export const wasm = loading('wasm', /\.wasm$/, (path) => {
  const bytes = path.includes('basis') ? gzipSync(readFileSync(path), { level: 9 }) : readFileSync(path);
  return {
    code: `export default Uint8Array.from(atob('${bytes.toString('base64')}'), (letter) => letter.charCodeAt(0));`,
    moduleType: 'js',
  };
});
