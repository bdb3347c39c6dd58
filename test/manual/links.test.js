import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { describe, it } from 'node:test';
import { ROOT } from '../support/pack.js';
import { readManual, readPage } from './read-manual.js';

const pages = await readManual();

/** A page's links within the repository, each with the `path` and `anchor` that it leads to. */
function relativeLinks(page) {
  return page.links
    .filter(({ url }) => !URL.canParse(url))
    .map((link) => {
      const [file, anchor] = decodeURI(link.url).split('#');
      const path = file ? posix.join(posix.dirname(page.path), file) : page.path;
      return { ...link, path, anchor };
    });
}

async function resolves({ path, anchor }) {
  if (!existsSync(join(ROOT, path))) return false;
  return !anchor || (await readPage(path)).anchors.includes(anchor);
}

describe('the manual', () => {
  it('links only to files and headings that exist', async () => {
    const broken = [];
    for (const page of pages)
      for (const link of relativeLinks(page))
        if (!(await resolves(link))) broken.push(`${page.path}:${link.line} ${link.url}`);
    assert.deepEqual(broken, []);
  });

  it('lists every page in its index', () => {
    const index = pages.find(({ path }) => path === 'docs/README.md');
    const listed = ['README.md', index.path, ...relativeLinks(index).map(({ path }) => path)];
    const missing = pages.map(({ path }) => path).filter((path) => !listed.includes(path));
    assert.deepEqual(missing, []);
  });
});
