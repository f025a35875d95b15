import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

// Imports run one way: elements → gl, load, panel → core, and gl → shaders.
const MAY_IMPORT = {
  elements: ['gl', 'load', 'panel', 'core', 'lit'],
  gl: ['core', 'shaders', 'regl'],
  load: ['core'],
  panel: ['core', 'tweakpane'],
  shaders: [],
  core: [],
};
const PACKAGES = { lit: '^@?lit($|\\x2f)', regl: '^regl($|\\x2f)', tweakpane: '^@?tweakpane($|\\x2f)' };

function importDirection([layer, allowed]) {
  const barred = [...Object.keys(MAY_IMPORT), ...Object.keys(PACKAGES)].filter(
    (name) => name !== layer && !allowed.includes(name),
  );
  const restrictions = barred.map((name) => ({
    selector: `:matches(ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration)[source.value=/${
      PACKAGES[name] ?? `^(\\.\\.\\x2f)+${name}\\x2f`
    }/]`,
    message: `src/${layer} may not import ${name}.`,
  }));
  return { files: [`src/${layer}/**/*.ts`], rules: { 'no-restricted-syntax': ['error', ...restrictions] } };
}

export default defineConfig(
  globalIgnores(['**/dist/', '**/.cache/', 'site-dist/', 'test/fixtures/']),
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { files: ['test/browser/**'], languageOptions: { globals: globals.mocha } },
  { files: ['**/*.{ts,tsx}'], extends: [tseslint.configs.recommended] },
  {
    files: ['src/**/*.ts'],
    ignores: ['src/core/platform.d.ts'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  Object.entries(MAY_IMPORT).map(importDirection),
);
