import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import lit from 'eslint-plugin-lit';
import wc from 'eslint-plugin-wc';
import globals from 'globals';
import typescript from 'typescript-eslint';

const forbidImports = (...group) => ({
  'no-restricted-imports': [
    'error',
    { patterns: [{ group, message: 'Imports point one way: components → core.' }] },
  ],
});

export default defineConfig(
  globalIgnores(['**/dist/', 'coverage/']),
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  { files: ['test/**'], languageOptions: { globals: globals.mocha } },
  { files: ['**/*.{ts,tsx}'], extends: [typescript.configs.recommended] },
  {
    files: ['{core,components}/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      // A wait rejects with its signal's reason, and a task with what it threw: both are unknown.
      '@typescript-eslint/prefer-promise-reject-errors': 'off',
    },
  },
  {
    files: ['core/**'],
    rules: forbidImports('**/components/**', '**/stories/**', '**/test/**', 'lit', '@lit/*'),
  },
  {
    files: ['components/**'],
    extends: [lit.configs['flat/recommended'], wc.configs['flat/recommended']],
    settings: {
      lit: { elementBaseClasses: ['SluiceElement'] },
      wc: { elementBaseClasses: ['SluiceElement'] },
    },
    rules: {
      ...forbidImports('**/stories/**', '**/test/**'),
      'lit/no-classfield-shadowing': 'error',
    },
  },
  {
    // A framework's typings are extended by merging into its namespaces and interfaces.
    files: ['components/typings/**'],
    rules: {
      '@typescript-eslint/no-namespace': 'off',
      '@typescript-eslint/no-empty-object-type': 'off',
      // The generator reads types as text, so it cannot tell that two are the same.
      '@typescript-eslint/no-duplicate-type-constituents': 'off',
      '@typescript-eslint/no-redundant-type-constituents': 'off',
    },
  },
);
