import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { it } from 'node:test';

const EXAMPLE = /<!-- example: (\S+) -->\s+```\w+\n(.*?)```/gs;
const read = (path) => readFile(new URL(path, import.meta.url), 'utf8');

for (const page of ['html', 'react', 'vue', 'angular', 'http-clients', 'testing']) {
  it(`docs/${page}.md shows the files that are tested`, async () => {
    const examples = [...(await read(`../../docs/${page}.md`)).matchAll(EXAMPLE)];
    assert.notEqual(examples.length, 0);
    for (const [, path, shown] of examples) assert.equal(shown, await read(path), path);
  });
}
