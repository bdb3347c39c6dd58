import { expect, oneEvent } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import {
  expectFull,
  frames,
  goTo,
  makeItems,
  mixed,
  mount,
  rowOf,
  rowsOf,
  scroll,
  topOf,
} from './list-page.js';
import { captureWarnings } from '../../support/capture-warnings.js';

const items = makeItems(1000, { size: mixed });

describe('<infinite-list> with a template', () => {
  const warnings = captureWarnings();
  const FIELD = '<div style="height:50px"><input data-attr-aria-label="name"></div>';

  it('keeps the focus and the text of a row that is scrolled far away and back', async () => {
    const list = await mount({ items, row: FIELD });
    const field = rowOf(list, 3).firstChild;
    field.focus();
    await sendKeys({ type: 'abc' });
    await scroll(list, 10_000);
    expectFull(list);
    expect(document.activeElement).to.equal(field);
    list.addItems(makeItems(5, { from: -5 }), { at: 'start' });
    await frames();
    await scroll(list, -10_000);
    expect(rowOf(list, 3).firstChild).to.equal(document.activeElement).and.equal(field);
    expect(field.value).to.equal('abc');
    expectFull(list);
  });

  it('brings the focused row back when the reader types, even from 900,000 rows away', async () => {
    const list = await mount({ items: makeItems(1_000_000), row: FIELD });
    await goTo(list, 50_000);
    rowOf(list, 50_001).firstChild.focus();
    await goTo(list, 950_000);
    await sendKeys({ type: 'a' });
    await frames();
    expect(topOf(list, 50_001)).to.be.within(-1, 250);
    expect(document.activeElement.value).to.equal('a');
  });

  it('lets the Tab key walk through rows that were not rendered', async () => {
    const list = await mount({ items, row: FIELD });
    rowOf(list, 0).firstChild.focus();
    for (let key = 1; key <= 25; key++) {
      await sendKeys({ press: 'Tab' });
      expect(list.entryOf(document.activeElement).index).to.equal(key);
      await frames(1);
    }
  });

  it('leaves Home and End to a text field', async () => {
    const list = await mount({ items, row: FIELD });
    rowOf(list, 0).firstChild.focus();
    await sendKeys({ press: 'End' });
    expect(rowOf(list, 999)).to.be.null;
  });

  it('keeps the focus when the rows change places', async () => {
    const list = await mount({ items: makeItems(5), row: FIELD });
    const field = rowOf(list, 3).firstChild;
    field.focus();
    list.items = list.items.toReversed();
    await frames();
    expect(rowsOf(list).map((row) => row.dataset.key)).to.eql(['4', '3', '2', '1', '0']);
    expect(document.activeElement).to.equal(field);
  });

  it("shows no row with another's tick, class or image", async () => {
    const row = '<div style="height:50px"><input type="checkbox"><img data-attr-src="src"></div>';
    const pictured = items.map(({ id }) => ({ id, src: id === 3 ? '/api/images/3' : undefined }));
    for (const template of [row, '<div style="height:50px" data-text="id"></div>']) {
      const list = await mount({ items: pictured, row: template });
      rowOf(list, 3).classList.add('chosen');
      list.querySelector('[data-key="3"] input')?.click();
      for (const distance of [1000, 500, 500, 5000]) {
        await scroll(list, distance);
        expect(list.querySelector(':checked, .chosen, [src]')).to.be.null;
      }
    }
  });

  it('writes markup in an item as text, and makes no javascript: link', async () => {
    const name = '<img src=x onerror="document.title=1">';
    const row = '<a data-text="name" data-attr-href="link"></a>';
    const list = await mount({ items: [{ id: 1, name, link: ' JavaScript:void 0' }], row });
    expect(rowOf(list, 1).textContent).to.equal(name);
    expect(list.querySelector('img, [href]')).to.be.null;
  });

  it("finds the item of a row's event", async () => {
    const list = await mount({ items, row: '<p><button data-text="name"></button></p>' });
    await goTo(list, 400);
    const clicked = oneEvent(list, 'click');
    rowOf(list, 401).firstChild.click();
    expect(list.entryOf((await clicked).target)).to.eql({
      index: 401,
      key: '401',
      item: items[401],
    });
    expect(list.entryOf(list)).to.be.undefined;
  });

  it("refreshes a changed item in its row, and leaves the caller's array alone", async () => {
    const given = Object.freeze(makeItems(10));
    const list = await mount({ items: given });
    const row = rowOf(list, 2);
    expect(list.updateItem({ id: 2, name: 'New', size: 50 })).to.be.true;
    expect(list.updateItem({ id: 99 })).to.be.false;
    await list.updateComplete;
    expect(rowOf(list, 2)).to.equal(row).and.have.text('New');
    list.updateItem(Object.assign(list.items[2], { name: 'Changed inside' }));
    await oneEvent(list, 'range-change');
    expect(row).to.have.text('Changed inside');
  });

  it('keys items without an id by their index', async () => {
    const list = await mount({ items: ['a', 'a', 'b'], row: '<p data-text="."></p>' });
    expect(list.entries.map(({ key }) => key)).to.eql(['0', '1', '2']);
    list.removeItem(0);
    await list.updateComplete;
    expect(rowsOf(list).map((row) => row.textContent)).to.eql(['a', 'b']);
  });

  it('shows both of two items with one id, and says so once', async () => {
    const list = await mount({ items: [...makeItems(2), ...makeItems(2)] });
    expect(rowsOf(list)).to.have.length(4);
    expect(warnings).to.eql([
      '<infinite-list>: two items have the same id; set item-key to a unique one',
    ]);
  });

  it('takes a template that arrives late, or is named by id', async () => {
    const list = await mount({
      items,
      row: '',
      around: (list) => `${list}<template id="far"><p data-text="id"></p></template>`,
    });
    list.innerHTML = '<template><p data-text="name"></p></template>';
    await frames();
    expect(rowOf(list, 0)).to.have.text('Row 0');
    list.template = 'far';
    await frames();
    expect(rowsOf(list).map((row) => row.textContent)).to.eql(list.entries.map(({ key }) => key));
  });

  it('shows the rows that a copy came with until it has items, and then only its own', async () => {
    const list = await mount({ items: makeItems(3) });
    const copy = list.cloneNode(true);
    list.replaceWith(copy);
    await frames();
    expect(rowOf(copy, 0).checkVisibility()).to.be.true;
    copy.items = makeItems(3, { from: 2 });
    await frames();
    expect(rowsOf(copy).map((row) => row.dataset.key)).to.eql(['2', '3', '4']);
  });

  it('takes forms whose controls are named like members of an element', async () => {
    const controls = ['remove', 'attributes', 'children', 'slot', 'role']
      .map((name) => `<input type="hidden" name="${name}">`)
      .join('');
    const row = `<form style="height:50px;margin:0" data-attr-title="name">${controls}</form>`;
    const list = await mount({ items, row, children: `<form id="head">${controls}</form>` });
    expect(list.querySelector('#head').checkVisibility()).to.be.true;
    await goTo(list, 500);
    expectFull(list);
    expect([rowOf(list, 500).title, rowOf(list, 0)]).to.eql(['Row 500', null]);
  });
});
