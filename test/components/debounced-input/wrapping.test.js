import { expect } from '@open-wc/testing';
import { useVirtualClock } from '../../support/use-virtual-clock.js';
import { click, record, submissions } from '../interaction.js';
import { FILTER_FORM, mount, press, type } from './mount.js';

customElements.define(
  'test-field',
  class extends HTMLElement {
    name = 'size';
    value = 1;
  },
);

describe('<debounced-input> around the author’s controls', () => {
  const clock = useVirtualClock();
  const around = (children, attributes = '') =>
    mount(`<debounced-input ${attributes}>${children}</debounced-input>`);

  it('adds nothing of its own to the form', async () => {
    const { form } = await mount(
      '<form><debounced-input name="q" required><input name="q" value="a"></debounced-input></form>',
    );
    expect([[...new FormData(form)], form.checkValidity()]).to.eql([[['q', 'a']], true]);
  });

  it('leaves a label around it working for the control', async () => {
    const { page, field } = await mount(
      '<label><span>Find</span><debounced-input><input type="search"></debounced-input></label>',
    );
    field.blur();
    await click(page.querySelector('span'));
    expect(document.activeElement === field).to.equal(true);
    expect((field.labels[0] ?? field.ariaLabelledByElements[0]).textContent).to.equal('Find');
  });

  it('takes Enter in a textarea as a new line', async () => {
    const { sent } = await around('<textarea></textarea>');
    await type('a');
    await press('Enter');
    await type('b');
    await clock.drain();
    expect(sent).to.eql(['a\nb']);
  });

  it('reports a select at once, and only after the page has seen its change', async () => {
    const { page, sent } = await around('<select><option>a</option><option>b</option></select>');
    const sentAtChange = record(page, 'change', () => [...sent]);
    await press('ArrowDown');
    expect([sentAtChange, sent]).to.eql([[[]], ['b']]);
  });

  it('debounces a slider and a number, which send a change with every step', async () => {
    for (const kind of ['range', 'number']) {
      const { sent } = await around(`<input type="${kind}" value="5">`);
      await press('ArrowUp', 'ArrowUp');
      await clock.drain();
      expect(sent).to.eql(['7']);
    }
  });

  it('debounces typing in a form, and applies a choice at once with the text so far', async () => {
    const { form, details } = await around(FILTER_FORM);
    await type('la');
    expect(details).to.eql([]);
    form.elements.category[1].click();
    form.elements.category[0].click();
    expect(details).to.eql([
      { value: 'la', values: { q: 'la', category: 'kitchen', inStock: 'on' } },
      { value: 'la', values: { q: 'la', category: ['audio', 'kitchen'], inStock: 'on' } },
    ]);
    await clock.drain();
    expect(details).to.have.length(2);
  });

  it('reads by the rules of FormData, leaving out what is blank', async () => {
    const { host } = await around(`<form>
      <input name="a" value="1"><input name="a" value="2"><input value="nameless">
      <input name="blank" value="  "><input name="__proto__" value="x">
      <fieldset disabled><input name="off" value="1"></fieldset>
      <input type="radio" name="r" value="1"><input type="radio" name="r" value="2" checked>
      <select name="s" multiple>
        <option selected>x</option><option selected disabled>y</option><option selected>z</option>
      </select>
      <input type="hidden" name="h" value="0"><input type="submit" name="go"><output name="o">1</output>
      <test-field></test-field>
    </form>`);
    expect(Object.entries(host.values)).to.eql([
      ['a', ['1', '2']],
      ['__proto__', 'x'],
      ['r', '2'],
      ['s', ['x', 'z']],
      ['h', '0'],
      ['size', '1'],
    ]);
  });

  it('applies min-length to words, counting characters, and not to a price', async () => {
    const { host } = await around(
      '<input name="q" value="🪑🪑"><input name="price" type="number" value="5">',
      'min-length="3"',
    );
    expect(host.values).to.eql({ price: '5' });
  });

  it('reports the values after a reset of the form inside it', async () => {
    const { form, details } = await around(FILTER_FORM);
    await type('a');
    form.elements.inStock.click();
    form.reset();
    await clock.advance(0);
    expect(details.map(({ values }) => values)).to.eql([{ q: 'a' }, { inStock: 'on' }]);
  });

  it('reports a choice again that a framework had silently undone', async () => {
    const { field, sent } = await around('<input type="checkbox">');
    await click(field);
    field.checked = false;
    await click(field);
    expect(sent).to.eql(['on', 'on']);
  });

  it('follows a control whose form is elsewhere', async () => {
    const { form, sent } = await mount(
      '<form id="far"></form><debounced-input><input form="far"></debounced-input>',
    );
    submissions(form);
    await type('a');
    form.requestSubmit();
    form.reset();
    await clock.advance(0);
    expect(sent).to.eql(['a', '']);
  });

  it('drops the value of a control that is taken away', async () => {
    const { form, details } = await around(FILTER_FORM);
    await type('a');
    await clock.drain();
    form.elements.inStock.remove();
    await clock.drain();
    expect(details.at(-1).values).to.eql({ q: 'a' });
  });

  it('stops Enter from reloading the page that it filters, but not from going elsewhere', async () => {
    const { page, form } = await mount(
      `<debounced-input for="results">${FILTER_FORM}</debounced-input><p id="results"></p>`,
    );
    const prevented = record(page, 'submit', (event) => event.defaultPrevented);
    page.addEventListener('submit', (event) => event.preventDefault());
    await press('Enter');
    form.action = '/search';
    await press('Enter');
    expect(prevented).to.eql([true, false]);
  });
});
