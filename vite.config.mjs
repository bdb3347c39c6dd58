import { defineConfig } from 'vite';
import elements from './custom-elements.json' with { type: 'json' };
import manifest from './package.json' with { type: 'json' };
import { autoEnvironments, tagTable } from './scripts/build/auto.js';
import { vsCodeData, webTypes } from './scripts/generate/editor-data.js';

const moduleEntries = Object.values(manifest.exports)
  .filter((file) => /^\.\/dist\/(core|components)\//.test(file))
  .map((file) => file.replace('./dist/', '').replace(/\.js$/, '.ts'));

const packages = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });

const editorData = {
  name: 'editor-data',
  applyToEnvironment: ({ name }) => name === 'client',
  generateBundle() {
    const emit = (fileName, data) =>
      this.emitFile({ type: 'asset', fileName, source: JSON.stringify(data) });
    emit('vscode.html-custom-data.json', vsCodeData(elements));
    emit('web-types.json', webTypes(elements, manifest));
  },
};

export default defineConfig({
  root: import.meta.dirname,
  publicDir: false,
  plugins: [editorData, tagTable()],
  // Builds every environment below, in order.
  builder: {},
  build: { target: 'es2022', sourcemap: true, reportCompressedSize: false },
  environments: {
    // A file for each source file, so that users' bundlers drop whole modules by `sideEffects`.
    client: {
      build: {
        minify: false,
        lib: { entry: moduleEntries, formats: ['es'] },
        rolldownOptions: {
          // Lit must stay outside: it has one build for browsers and another for Node.
          external: packages.map((name) => new RegExp(`^${name}(/|$)`)),
          // Separate files keep the React entry's 'use client', so the warning about it is wrong.
          checks: { moduleLevelDirective: false },
          output: { preserveModules: true, preserveModulesRoot: '.', entryFileNames: '[name].js' },
        },
      },
    },
    script: {
      consumer: 'client',
      build: {
        emptyOutDir: false,
        lib: {
          entry: 'components/index.ts',
          formats: ['iife'],
          name: 'Sluice',
          fileName: () => 'sluice.js',
        },
      },
    },
    ...autoEnvironments,
    stylesheet: {
      consumer: 'client',
      build: {
        emptyOutDir: false,
        rolldownOptions: {
          input: 'components/sluice.css',
          output: { assetFileNames: 'sluice.css' },
        },
      },
    },
  },
});
