import { expect, oneEvent } from '@open-wc/testing';
import fc from 'fast-check';
import { compile } from './stamp.js';

const CARD = '<p data-attr-title="a"><b data-text="b"></b></p>';

describe('A spare row', () => {
  it('is bound again in place', () => {
    const { show } = compile(CARD, ['data-key']);
    const row = show({ a: 1, b: 2 });
    row.dataset.key = 'one';
    expect(show({ b: 3 }, row)).to.equal(row);
    expect(show({ b: 4 }, row)).to.equal(row);
    expect([row.hasAttribute('title'), row.textContent]).to.eql([false, '4']);
  });

  it('ends up like a new one, whatever it showed before', () => {
    const { template } = compile(
      `<div class="a" data-attr-class="a"><a data-attr-href="/{b}" data-text="{a}-{c}"></a>
       <p data-if="a"><i data-each="c" data-text="."></i><u data-unless="b"></u></p></div>`,
    );
    const value = fc.constantFrom(undefined, null, 0, 'x', true, [], ['y', 'z'], ['z']);
    fc.assert(
      fc.property(fc.array(fc.record({ a: value, b: value, c: value })), (items) => {
        const row = template.row({});
        return items.every(
          (item) => template.row(item, row) === row && row.isEqualNode(template.row(item)),
        );
      }),
      { seed: 5 },
    );
  });

  for (const [what, markup, use, isUsed] of [
    ['tick', '<input type="checkbox">', (box) => (box.checked = true), (box) => box.checked],
    ['typed text', '<textarea></textarea>', (area) => (area.value = 'a'), (area) => area.value],
    [
      'open details',
      '<details></details>',
      (details) => (details.open = true),
      (details) => details.open,
    ],
    [
      'class from a script',
      '<b></b>',
      (node) => node.classList.add('on'),
      (node) => node.className,
    ],
    ['node from a script', '<b></b>', (node) => node.append('a'), (node) => node.firstChild],
    ['property from a script', '<b></b>', (node) => (node.item = 1), (node) => node.item],
    ['click handler', '<b></b>', (node) => (node.onclick = () => {}), (node) => node.onclick],
    ...['<button></button>', '<b data-unless="a"></b>'].map((markup) => [
      `listener on ${markup}`,
      markup,
      (node) => node.addEventListener('ask', (event) => event.preventDefault()),
      (node) => !node.dispatchEvent(new Event('ask', { cancelable: true })),
    ]),
    ['picture', '<img>', (image) => (image.shown = true), (image) => image.shown],
    [
      'state of a custom element',
      '<star-rating></star-rating>',
      (node) => (node.stars = 4),
      (node) => node.stars,
    ],
  ]) {
    it(`carries over no ${what}`, () => {
      const { show } = compile(`<div>${markup}</div>`);
      const row = show({});
      use(row.firstChild);
      expect(isUsed(row.firstChild)).to.be.ok;
      expect(isUsed(show({}, row).firstChild)).not.to.be.ok;
    });
  }

  it('carries over no scroll offset', async () => {
    const { show } = compile(
      '<div style="height: 20px; overflow: auto"><p style="height: 99px"></p></div>',
    );
    const row = show({});
    row.scrollTop = 30;
    await oneEvent(row, 'scroll');
    expect(show({}, row).scrollTop).to.equal(0);
  });

  it('keeps a custom element that says it can be reused', () => {
    customElements.define(
      'plain-badge',
      class extends HTMLElement {
        static reusable = true;
      },
    );
    const { show } = compile('<p><plain-badge data-attr-label="a"></plain-badge></p>');
    const row = show({ a: 1 });
    expect(show({ a: 2 }, row)).to.equal(row);
  });

  it('is not taken from another template', () => {
    const row = compile(CARD).show({});
    expect(compile('<hr>').template.row({}, row).localName).to.equal('hr');
  });
});

describe('A refreshed row', () => {
  it('keeps focus and typed text, and shows what changed', () => {
    const { show, template } = compile(
      '<p><input data-attr-value="note"><input type="checkbox" data-attr-checked="done"><select data-attr-value="size"><option data-each="sizes" data-text="."></option></select></p>',
    );
    const item = { note: 'a', done: false, size: 'M', sizes: ['S', 'M'] };
    const row = show(item);
    const [field, box, select] = row.children;
    expect(select.value).to.equal('M');
    field.focus();
    field.value = 'typed';
    box.checked = false;
    template.refresh(row, { ...item, done: true });
    expect([document.activeElement === field, field.value, box.checked]).to.eql([
      true,
      'typed',
      true,
    ]);
  });
});
