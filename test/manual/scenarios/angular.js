import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { it } from 'node:test';

/** The names of the attributes of each `<debounced-input>` in a template. */
const attributesIn = (template) =>
  [...template.matchAll(/<debounced-input\s([^>]*)>/g)].map(([, attributes]) =>
    attributes.replace(/="[^"]*"/g, '').match(/[^\s/]+/g),
  );

export default function ({ take }) {
  const [shown] = attributesIn(take('html', 'ngDefaultControl'));

  // Only the frameworks suite has Angular, and its control has further attributes for that test.
  it('binds ngModel as a control in the tested app does', async () => {
    const url = new URL('../../frameworks/angular/controls.ts', import.meta.url);
    const tested = attributesIn(await readFile(url, 'utf8'));
    assert.ok(tested.some((names) => shown.every((name) => names.includes(name))));
  });
}
