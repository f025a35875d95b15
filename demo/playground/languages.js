// Plain JavaScript, since the site's build also runs it, in Node.
import { html } from '@codemirror/lang-html';
import { StreamLanguage } from '@codemirror/language';
import { clike } from '@codemirror/legacy-modes/mode/clike';

/** @param {string} list */
const words = (list) => Object.fromEntries(list.split(' ').map((word) => [word, true]));

export const glslLanguage = StreamLanguage.define(
  clike({
    name: 'glsl',
    keywords: words('uniform const in out inout struct if else for while do break continue return discard'),
    types: words('void bool int float vec2 vec3 vec4 ivec2 ivec3 ivec4 mat2 mat3 mat4 Surface'),
    atoms: words('true false time'),
  }),
);

export const markupLanguage = html({
  autoCloseTags: false,
  nestedLanguages: [
    { tag: 'script', attrs: ({ type }) => !!type?.startsWith('x-shader/'), parser: glslLanguage.parser },
  ],
});
