// Builds dist/auto.js in two steps: first the tags' chunks, then the loader, which has their names.
import elements from '../../custom-elements.json' with { type: 'json' };
import { tagsOf } from '../generate/tags-of.js';

const FOLDER = 'auto';
const TAGS = tagsOf(elements);

/**
 * Left alone, the bundler makes a chunk for each set of tags that share a module: a dozen requests
 * for one tag, most of a few hundred bytes. This gathers Lit and the small helpers into one.
 */
const BASE_CHUNK = {
  name: 'base',
  test: /[\\/](@lit|components[\\/](base|dom)|core[\\/](async|options|timing))[\\/]/,
  minShareCount: 3,
};

/** Browsers load these files as they are, so nothing is left for a bundler to minify or resolve. */
const forBrowsers = (input, output) => ({
  consumer: 'client',
  build: {
    emptyOutDir: false,
    lib: { entry: input, formats: ['es'] },
    rolldownOptions: { output: { minify: true, comments: false, ...output } },
  },
});

export const autoEnvironments = {
  chunks: forBrowsers(
    {
      core: 'components/auto/core.ts',
      ...Object.fromEntries(TAGS.map(({ tagName, path }) => [tagName, sourceOf(path)])),
    },
    {
      // The hashes keep a cache from mixing two versions. Pages import core.js by its name.
      entryFileNames: ({ name }) => `${FOLDER}/${name === 'core' ? '[name]' : '[name]-[hash]'}.js`,
      chunkFileNames: `${FOLDER}/[name]-[hash].js`,
      codeSplitting: { groups: [BASE_CHUNK] },
    },
  ),
  loader: forBrowsers('components/auto.ts', { entryFileNames: 'auto.js' }),
};

/** Hands the chunks' names to the loader, as the `TAG_TABLE` of components/auto/tag-table.ts. */
export function tagTable() {
  let table;
  return {
    name: 'tag-table',
    sharedDuringBuild: true,
    generateBundle(options, bundle) {
      if (this.environment.name === 'chunks') table = createTable(bundle, this);
    },
    banner() {
      return this.environment.name === 'loader'
        ? `const TAG_TABLE = ${JSON.stringify(table)};`
        : '';
    },
  };
}

function createTable(bundle, graph) {
  const files = [];
  const indexOf = (file) => (files.includes(file) ? files.indexOf(file) : files.push(file) - 1);
  const tags = TAGS.map(({ tagName, name }) => {
    const entry = Object.values(bundle).find((chunk) => chunk.isEntry && chunk.name === tagName);
    // A Set's iterator also visits what is added meanwhile, so this reaches every depth.
    const needed = new Set([entry.fileName]);
    for (const file of needed) for (const next of bundle[file].imports) needed.add(next);
    const { importedIds } = graph.getModuleInfo(entry.facadeModuleId);
    const isRule = importedIds.some((id) => id.endsWith('/rule-element.ts')) || undefined;
    return [tagName, { className: name, chunks: [...needed].map(indexOf), isRule }];
  });
  return { files: files.map((file) => `./${file}`), tags: Object.fromEntries(tags) };
}

/** The manifest names a class's built module, such as dist/components/lazy-img/lazy-img.js. */
function sourceOf(path) {
  return path.replace(/^dist\//, '').replace(/\.js$/, '.ts');
}
