import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ROOT } from '../support/pack.js';

/** An example's path starts here, unless it starts with a slash for the repository's root. */
const EXAMPLES = 'test/frameworks';

/** The folders whose files other suites run. */
const TESTED = /^(test|stories)\//;

const linesOf = (text) => text.split('\n').map((line) => line.trim().replace(/\s+/g, ' '));

/** Passes if a block's lines are all in the example's file, in that order, however indented. */
export async function assertExcerpt(code, example) {
  const path = example.startsWith('/') ? example.slice(1) : `${EXAMPLES}/${example}`;
  assert.match(path, TESTED, `No test runs ${path}.`);
  const file = linesOf(await readFile(join(ROOT, path), 'utf8'));
  let position = 0;
  for (const line of linesOf(code).filter(Boolean)) {
    position = file.indexOf(line, position) + 1;
    assert.ok(position, `${path} does not go on with: ${line}`);
  }
}
