// Builds every app into dist/, for production or the mode named. Runs in the copy that has the package.
import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'vite';

const mode = (process.env.NODE_ENV = process.argv[2] ?? 'production');
const bundle = (root, folder, options) =>
  build({
    root,
    mode,
    base: './',
    logLevel: 'error',
    publicDir: resolve('public'),
    build: {
      outDir: resolve(folder, root),
      emptyOutDir: true,
      ...options,
    },
  });

for (const root of ['react', 'vue', 'clients']) await bundle(root, 'dist');
for (const root of ['react', 'vue']) await bundle(root, 'dist/server', { ssr: 'server.ts' });
execFileSync('npx', ['ng', 'build', '--configuration', mode], { stdio: 'inherit' });
for (const app of ['html', 'angular']) cpSync('public', `dist/${app}`, { recursive: true });
cpSync('html', 'dist/html', { recursive: true });
cpSync('node_modules/sluice-elements/dist/sluice.js', 'dist/html/sluice.js');
