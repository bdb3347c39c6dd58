import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parsers } from 'prettier/plugins/markdown';
import { ROOT } from '../support/pack.js';

/**
 * @typedef {object} Block A fenced block of code.
 * @property {string} language
 * @property {string} code
 * @property {number} line
 * @property {string} [example] The file that an `<!-- example: path -->` above it names.
 */

/**
 * @typedef {object} Page
 * @property {string} path From the root of the repository, such as `docs/guide.md`.
 * @property {Block[]} blocks
 * @property {{ url: string, line: number }[]} links Its links and images.
 * @property {string[]} anchors The ids that GitHub gives its headings.
 */

/** Reads the README and every page under docs/. @returns {Promise<Page[]>} */
export async function readManual() {
  const files = await readdir(join(ROOT, 'docs'), { recursive: true });
  const pages = files.filter((file) => file.endsWith('.md')).map((file) => `docs/${file}`);
  return Promise.all(['README.md', ...pages.sort()].map(readPage));
}

/** @returns {Promise<Page>} */
export async function readPage(path) {
  const nodes = flatten(await parsers.markdown.parse(await readFile(join(ROOT, path), 'utf8')));
  const ofType = (...types) => nodes.filter(({ type }) => types.includes(type));
  return {
    path,
    blocks: ofType('code').map((node) => ({
      language: node.lang ?? '',
      code: node.value,
      line: node.position.start.line,
      example: nodes[nodes.indexOf(node) - 1]?.value?.match(/<!-- example: (\S+) -->/)?.[1],
    })),
    links: ofType('link', 'image', 'definition').map(({ url, position }) => ({
      url,
      line: position.start.line,
    })),
    anchors: ofType('heading')
      .map(anchorOf)
      .map((anchor, index, all) => {
        const repeats = all.slice(0, index).filter((earlier) => earlier === anchor).length;
        return repeats ? `${anchor}-${repeats}` : anchor;
      }),
  };
}

/** A node and all its descendants, in reading order. */
function flatten(node) {
  return [node, ...(node.children ?? []).flatMap(flatten)];
}

function anchorOf(heading) {
  return flatten(heading)
    .map(({ value = '' }) => value)
    .join('')
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');
}
