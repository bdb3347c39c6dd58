import { fixture } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import '../../../components/debounced-input/index.ts';
import { settle } from '../../support/virtual-clock.js';
import { record } from '../interaction.js';

export const type = (text) => sendKeys({ type: text });

export async function press(...keys) {
  for (const key of keys) await sendKeys({ press: key });
}

/** Shows `markup`, focuses its first `<debounced-input>` and records what that reports. */
export async function mount(markup) {
  const page = await fixture(`<div>${markup}</div>`);
  await settle();
  const host = page.querySelector('debounced-input');
  const field = host.querySelector('input, textarea') ?? host.shadowRoot.querySelector('input');
  host.focus();
  if (field?.selectionStart === 0) field.selectionStart = field.value.length;
  return {
    page,
    host,
    field,
    form: page.querySelector('form'),
    sent: record(host, 'debounced-input', ({ detail }) => detail.value),
    reasons: record(host, 'debounced-input', ({ detail }) => detail.reason),
    details: record(host, 'debounced-input', ({ detail: { value, values } }) => ({
      value,
      values,
    })),
  };
}

/** The two shapes of a single field, each given the host's attributes. */
export const SHAPES = {
  bare: (attributes = '') => `<debounced-input name="q" ${attributes}></debounced-input>`,
  wrapping: (attributes = '') =>
    `<debounced-input ${attributes}><input name="q"></debounced-input>`,
};

export const FILTER_FORM = `<form>
  <input type="search" name="q">
  <input type="checkbox" name="category" value="audio">
  <input type="checkbox" name="category" value="kitchen">
  <input type="checkbox" name="inStock" checked>
  <select name="sort"><option value="">Featured</option><option>rating</option></select>
  <button>Search</button>
</form>`;
