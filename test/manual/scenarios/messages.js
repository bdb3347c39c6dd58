import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { it } from 'node:test';
import { pathToFileURL } from 'node:url';

export default function ({ installed }) {
  it('lists every built-in text as it reads in English', async () => {
    const builtIn = pathToFileURL(join(installed, 'dist/components/messages/built-in.js'));
    const { TAG_MESSAGES } = await import(builtIn);
    const page = await readFile(new URL('../../../docs/messages.md', import.meta.url), 'utf8');
    const rows = [...page.matchAll(/^\| `(\w+)` +\| (.*?) +\|/gm)].map((row) => row.slice(1));
    assert.deepEqual(Object.fromEntries(rows), TAG_MESSAGES['en-Latn']);
  });
}
