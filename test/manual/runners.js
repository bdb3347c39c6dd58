// What is done with a block that no scenario takes, by its language.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import manifest from '../../package.json' with { type: 'json' };
import { ROOT } from '../support/pack.js';

/** How long a page must have made no request, for its snippet to count as finished. */
const QUIET_MS = 100;

/**
 * Each is given the block's code, the page's `surroundings`, and `open`, which opens a page. `html`
 * in the surroundings is the page's nearest markup above the block, unless they state their own.
 */
export const RUNNERS = {
  html: async (html, surroundings, open) => runsCleanly(await open({ ...surroundings, html })),

  js: async (js, surroundings, open) => runsCleanly(await open({ ...surroundings, js })),

  ts: (code, ...rest) => RUNNERS.js(stripTypes(code), ...rest),

  /** A fragment of a template. Its state is the surroundings' globals. */
  vue(template, { globals = () => ({}) }, open) {
    const js = `
      import { createApp } from 'vue';
      const { components, ...state } = (${globals})();
      const app = createApp({ template: ${JSON.stringify(template)}, data: () => state, components });
      app.config.compilerOptions.isCustomElement = (tag) => tag.includes('-');
      app.mount('#app');`;
    return RUNNERS.js(js, { html: '<div id="app"></div>' }, open);
  },

  /** A fragment of JSX, in which the React components need no import. */
  tsx(jsx, surroundings, open) {
    const code = `
      import React from 'react';
      import { flushSync } from 'react-dom';
      import { createRoot } from 'react-dom/client';
      import * as components from 'sluice-elements/react';
      Object.assign(globalThis, components);
      flushSync(() => createRoot(document.querySelector('#app')).render(<>${jsx}</>));`;
    return RUNNERS.ts(code, { ...surroundings, html: '<div id="app"></div>' }, open);
  },

  async css(code, surroundings, open) {
    const { page } = await open({});
    const declarations = code.replace(/\/\*.*?\*\//gs, '').match(/[\w-]+:[^;{}]+(?=;)/g);
    const selectors = code.match(/^[^@\s/}][^{;]*(?=\{)/gm) ?? [];
    const conditions = [...declarations, ...selectors.map((list) => `selector(:is(${list}))`)];
    const unknown = await page.evaluate(
      (all) => all.filter((condition) => !CSS.supports(condition)),
      conditions,
    );
    assert.deepEqual(unknown, []);
  },

  json: (code) => JSON.parse(code),

  /** Commands are not run, since they include these tests. What they name must exist. */
  sh(code) {
    for (const [, script] of code.matchAll(/\bnpm (?:run |(?=start|test))([\w:]+)/g))
      assert.ok(script in manifest.scripts, `There is no script named ${script}.`);
    for (const [path] of code.matchAll(/(?<=[\s'"])(test|scripts|stories)\/[\w./-]*/g))
      assert.ok(existsSync(join(ROOT, path)), `There is no ${path}.`);
  },
};

export function stripTypes(code) {
  const options = { target: 'esnext', module: 'esnext', verbatimModuleSyntax: true, jsx: 'react' };
  return ts.transpile(code, options, 'snippet.tsx');
}

/** Passes if the page's tags do their work with no error, warning or failed request. */
async function runsCleanly({ page, problems }) {
  await page.waitForFunction(isSettled);
  await page.waitForNetworkIdle({ idleTime: QUIET_MS });
  assert.deepEqual(problems, []);
  assert.deepEqual(await page.evaluate(findFailures), []);
}

/** Runs in the page. A misspelt tag is never defined, so its page never settles. */
function isSettled() {
  const { waiting, running } = globalThis.Sluice?.traffic.stats ?? {};
  const busy = ':not(:defined), :state(loading)';
  return !waiting && !running && !document.querySelector(busy);
}

/** Runs in the page. Finds the tags that have failed, or show none of their items. */
function findFailures() {
  const blankLists = [...document.querySelectorAll('infinite-list[src]:has(> template)')].filter(
    (list) => !list.querySelector('[data-key]')?.textContent.trim(),
  );
  const failed = document.querySelectorAll(':state(error)');
  return [...failed, ...blankLists].map((element) => element.cloneNode().outerHTML);
}
