import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';

/**
 * Bundles a module, given as text, as an application's production build would.
 * @returns the `code`, its `gzipped` size in bytes, and the paths of the `modules` in it
 */
export async function bundle(source, options) {
  const { root, alias, external, minify = true, format = 'es', name } = options;
  const entry = join(root, 'entry.js');
  const { output } = await build({
    root,
    configFile: false,
    logLevel: 'error',
    resolve: { alias },
    plugins: [
      {
        name: 'entry',
        resolveId: (id) => (id === entry ? id : null),
        load: (id) => (id === entry ? source : null),
      },
    ],
    build: {
      write: false,
      target: 'es2022',
      minify,
      modulePreload: false,
      rolldownOptions: {
        input: entry,
        external,
        preserveEntrySignatures: 'strict',
        output: { format, name, codeSplitting: false },
      },
    },
  });
  const [{ code, modules }] = output;
  return {
    code,
    gzipped: gzipSync(code, { level: 9 }).length,
    modules: Object.keys(modules).filter((path) => modules[path].renderedLength > 0),
  };
}
