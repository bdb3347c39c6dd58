import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, it } from 'node:test';
import { ROOT, run } from '../support/pack.js';
import { createConsumer } from './consumer.js';

const bare = await createConsumer();
const withFrameworks = await createConsumer({ packages: ['react', '@types/react', 'vue'] });

/** Compiles one file of typings/, which marks each mistake that the compiler must find. */
async function compile({ root }, compiler, project) {
  await cp(join(import.meta.dirname, 'typings'), root, { recursive: true });
  await run(root, join(ROOT, 'node_modules/.bin', compiler), '--project', project);
}

describe('the declarations', () => {
  it('type the core without the DOM', () => compile(bare, 'tsc', 'core.json'));
  it('type tags and events in the DOM', () => compile(bare, 'tsc', 'dom.json'));
  it('type the tags in JSX', () => compile(withFrameworks, 'tsc', 'jsx.json'));
  it('type the tags in Vue templates', () => compile(withFrameworks, 'vue-tsc', 'vue.json'));
});
