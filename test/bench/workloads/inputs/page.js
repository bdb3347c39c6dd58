import { debounce } from 'lodash-es';

const WAIT = 300;
const main = document.body.appendChild(document.createElement('main'));

/** The values reported so far, and who waits for the next. */
const values = new Set();
let onValue;
function report(value) {
  values.add(value);
  onValue?.();
}

async function sluice(markup) {
  await import('sluice-elements/debounced-input');
  main.addEventListener('debounced-input', ({ detail }) => report(detail.value));
  return (count) => (main.innerHTML = markup.repeat(count));
}

/** Each loads its code, and resolves to the function that shows some fields. */
const CONTENDERS = {
  'Sluice, wrapping': () =>
    sluice('<debounced-input><input type="search" name="q"></debounced-input>'),
  'Sluice, bare': () => sluice('<debounced-input name="q"></debounced-input>'),

  async 'Lit + Lodash'() {
    const { LitElement, html } = await import('lit');
    customElements.define(
      'lit-input',
      class extends LitElement {
        #report = debounce(report, WAIT);
        render() {
          return html`<input
            type="search"
            name="q"
            @input=${({ target }) => this.#report(target.value)}
          />`;
        }
      },
    );
    return (count) => (main.innerHTML = '<lit-input></lit-input>'.repeat(count));
  },

  async 'React + Lodash'() {
    const { createElement, useMemo, useState } = await import('react');
    const { flushSync } = await import('react-dom');
    const { createRoot } = await import('react-dom/client');
    function Field() {
      const [value, setValue] = useState('');
      const later = useMemo(() => debounce(report, WAIT), []);
      const onInput = ({ target }) => {
        setValue(target.value);
        later(target.value);
      };
      return createElement('input', { type: 'search', name: 'q', value, onInput });
    }
    const fields = (length) => Array.from({ length }, (_, key) => createElement(Field, { key }));
    return (count) => flushSync(() => createRoot(main).render(fields(count)));
  },

  '<input> + Lodash': () => (count) => {
    main.innerHTML = '<input type="search" name="q">'.repeat(count);
    for (const field of main.children) {
      const later = debounce(report, WAIT);
      field.addEventListener('input', () => later(field.value));
    }
  },
};

let render;
const fieldIn = (node) =>
  node.querySelector('input') ?? node.shadowRoot?.querySelector('input') ?? node;

export async function load(contender) {
  render = await CONTENDERS[contender]();
}

export async function show(count) {
  render(count);
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
}

export function focusOne() {
  fieldIn(main.children[5]).focus();
}

export async function reported(...expected) {
  while (expected.length) {
    if (values.has(expected.at(-1))) expected.pop();
    else await new Promise((resolve) => (onValue = resolve));
  }
}

export function editAll() {
  const texts = [...main.children].map((node, index) => {
    const field = fieldIn(node);
    field.value = `text ${index}`;
    field.dispatchEvent(new InputEvent('input', { bubbles: true, composed: true }));
    return `text ${index}`;
  });
  return reported(...texts);
}
