/*
 * Covers every fenced block in the README and docs/, in the first of these ways that applies:
 *
 * 1. The page has a file of the same name in scenarios/, which takes the block and asserts what the
 *    page promises.
 * 2. `<!-- example: path -->` stands above the block, which must be an excerpt of that file.
 * 3. Its language has a runner. The names and routes that it takes for granted are in surroundings.js.
 *
 * Any other block fails, except a diagram or a message in `text`.
 */
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { describe, it } from 'node:test';
import { assertExcerpt } from './excerpts.js';
import { readManual } from './read-manual.js';
import { createReader } from './reader.js';
import { RUNNERS } from './runners.js';
import { SURROUNDINGS } from './surroundings.js';

const pages = await readManual();
const scenarios = await Promise.all(pages.map(importScenario));
const reader = await createReader();

async function importScenario({ path }) {
  const url = new URL(path.replace(/^(?:docs\/)?(.*)\.md$/, 'scenarios/$1.js'), import.meta.url);
  return existsSync(url) ? (await import(url)).default : undefined;
}

function check(test, page, { language, code, line, example }) {
  if (example) return assertExcerpt(code, example);
  assert.ok(
    Object.hasOwn(RUNNERS, language),
    `Nothing runs "${language}". Name a tested file in <!-- example: path -->, or write a scenario.`,
  );
  const html = page.blocks.findLast((each) => each.language === 'html' && each.line < line)?.code;
  const surroundings = { html, ...SURROUNDINGS[page.path] };
  return RUNNERS[language](code, surroundings, (snippet) => reader.open(test, snippet));
}

for (const [index, page] of pages.entries()) {
  const left = page.blocks.filter(({ language }) => language !== 'text');
  if (!left.length) continue;

  /** Gives a scenario the code of the next block in this language, or the next that has `text`. */
  function take(language, text = '') {
    const at = left.findIndex((block) => block.language === language && block.code.includes(text));
    assert.ok(at >= 0, `${page.path} has no further ${language} block with "${text}".`);
    return left.splice(at, 1)[0].code;
  }

  describe(page.path, () => {
    scenarios[index]?.({ take, ...reader });
    for (const block of left)
      it(`${page.path}:${block.line} (${block.language})`, (test) => check(test, page, block));
  });
}
