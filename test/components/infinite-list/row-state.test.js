import { expect } from '@open-wc/testing';
import { traffic } from '../../../core/fetch/shared-traffic.ts';
import { frames, makeItems, makeSource, mount, rowOf, rowsOf, until } from './list-page.js';

const row = '<p style="height:50px;margin:0"><b data-text="name"></b><input name="note"></p>';

function type(list, key, text) {
  const input = rowOf(list, key).querySelector('input');
  input.value = text;
  input.dispatchEvent(new Event('input', { bubbles: true }));
  return input;
}

/** The text typed into the rendered rows, by the name that each row shows. */
const notesOf = (list) =>
  Object.fromEntries(
    rowsOf(list)
      .map((row) => [row.textContent, row.querySelector('input').value])
      .filter(([, note]) => note),
  );

describe('a template row that the user has edited', () => {
  async function editAndLeave(options) {
    const list = await mount({ row, ...options });
    await list.scrollToIndex(0);
    type(list, 2, 'two');
    await list.scrollToIndex(500);
    expect([rowOf(list, 2), notesOf(list)]).to.eql([null, {}]);
    return list;
  }

  async function notesAtTop(list) {
    await frames();
    await list.scrollToIndex(0);
    return notesOf(list);
  }

  it('keeps its input when it is scrolled away and back, as plain markup does', async () => {
    const list = await editAndLeave({ items: makeItems(5000) });
    await list.scrollToIndex(4000);
    type(list, 4001, 'far');
    list.addItems(makeItems(2, { from: -2 }), { at: 'start' });
    list.updateItem({ id: 2, name: 'Renamed' });
    expect(await notesAtTop(list)).to.eql({ Renamed: 'two' });
    await list.scrollToIndex(4002);
    expect(notesOf(list)).to.eql({ 'Row 4001': 'far' });
  });

  it('keeps its input after a sparse list has dropped its page', async () => {
    const list = await editAndLeave({ source: makeSource(9000), sparse: true, pageSize: 500 });
    for (const index of [3000, 5000, 7000]) await list.scrollToIndex(index);
    expect(await notesAtTop(list)).to.eql({ 'Row 2': 'two' });
  });

  it('is not checked again after another radio button of its group was chosen', async () => {
    const radio = row.replace('<input', '<input type="radio"');
    const list = await mount({ items: makeItems(1000), row: radio });
    const choose = (key) => rowOf(list, key).querySelector('input').click();
    choose(2);
    await list.scrollToIndex(500);
    choose(501);
    await list.scrollToIndex(0);
    expect(list.querySelector(':checked')).to.be.null;
    await list.scrollToIndex(500);
    expect(list.entryOf(list.querySelector(':checked')).key).to.equal('501');
  });

  for (const [when, act] of Object.entries({
    'its form is reset': (list) => list.closest('form').reset(),
    'the user signs out': () => traffic.reset(),
    'the query changes': (list) => (list.params = { q: 'other' }),
    async 'its item is removed and added again'(list) {
      list.removeItem(2);
      await list.updateComplete;
      list.addItems(makeItems(1, { from: 2 }), { at: 2 });
    },
  })) {
    it(`starts empty after ${when}`, async () => {
      const around = (list) => `<form>${list}</form>`;
      const list = await editAndLeave({ source: makeSource(1000), pageSize: 200, around });
      await act(list);
      expect(await notesAtTop(list)).to.eql({});
      expect(rowOf(list, 2)).to.exist;
    });
  }
});

describe('a row from the server that the user has edited', () => {
  const controls = `<input name="note"><input type="checkbox" checked><input type="checkbox">
    <select><option>S</option><option>M</option></select><textarea></textarea>`;
  const style = 'height:50px;margin:0';
  const stateOf = (row) =>
    [...row.querySelectorAll('input, select, textarea')].map((control) =>
      control.type === 'checkbox' ? control.checked : control.value,
    );

  /** Shows 40 rows from the server, until `takeOver` lets the list have its own. */
  async function mountFromServer() {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    const list = await mount({
      source: makeSource(100, { before: () => held }),
      pageSize: 100,
      row: `<p class="own" style="${style}">${controls.replace('"note"', '"note" data-attr-value="name"')}</p>`,
      children: makeItems(40)
        .map(({ id }) => `<p data-key="${id}" style="${style}"><span>${controls}</span></p>`)
        .join(''),
    });
    const takeOver = () => (release(), until(() => rowOf(list, 2)?.matches('.own')));
    return { list, takeOver };
  }

  it("passes its input, the focus and the caret to the list's own row", async () => {
    const { list, takeOver } = await mountFromServer();
    const [, first, second, menu, area] = rowOf(list, 2).firstChild.children;
    [first.checked, second.checked, menu.value, area.value] = [false, true, 'M', 'Dear all'];
    area.focus();
    area.setSelectionRange(2, 4);
    await takeOver();
    expect(stateOf(rowOf(list, 2))).to.eql(['Row 2', false, true, 'M', 'Dear all']);
    expect(stateOf(rowOf(list, 3))).to.eql(['Row 3', true, false, 'S', '']);
    const { activeElement } = document;
    expect(activeElement).to.equal(rowOf(list, 2).querySelector('textarea'));
    expect([activeElement.selectionStart, activeElement.selectionEnd]).to.eql([2, 4]);
  });

  it('keeps its input while it is out of view, before and after that', async () => {
    const { list, takeOver } = await mountFromServer();
    type(list, 2, 'near');
    type(list, 39, 'far');
    await takeOver();
    await list.scrollToIndex(90);
    await list.scrollToIndex(39);
    expect(stateOf(rowOf(list, 39))[0]).to.equal('far');
    await list.scrollToIndex(0);
    expect(stateOf(rowOf(list, 2))[0]).to.equal('near');
  });

  it('does not pass its input to the next user', async () => {
    const { list, takeOver } = await mountFromServer();
    type(list, 2, 'mine');
    traffic.reset();
    await takeOver();
    expect(stateOf(rowOf(list, 2))[0]).to.equal('Row 2');
  });
});

describe('a template row whose item has no id', () => {
  const named = (...names) => names.map((name) => ({ name }));

  it('stays with its item when others are inserted, removed or sorted', async () => {
    const list = await mount({ items: named('a', 'b', 'c'), row });
    const input = type(list, 1, 'note');
    input.focus();
    for (const change of [
      () => list.addItems(named('x', 'y'), { at: 'start' }),
      () => list.removeItem(0),
      () => (list.items = list.items.toReversed()),
    ]) {
      change();
      await frames();
      expect(notesOf(list)).to.eql({ b: 'note' });
      expect(document.activeElement).to.equal(input);
      expect(list.entryOf(input).item.name).to.equal('b');
      expect(rowsOf(list).map((row) => row.textContent)).to.eql(list.items.map(({ name }) => name));
    }
  });

  it('stays with its item while it is out of view', async () => {
    const list = await mount({ items: makeItems(1000).map(({ name }) => ({ name })), row });
    type(list, 2, 'two');
    await list.scrollToIndex(500);
    list.addItems(named('x'), { at: 'start' });
    await list.scrollToIndex(0);
    expect(notesOf(list)).to.eql({ 'Row 2': 'two' });
  });

  it('stays in place when its item is replaced by an updated copy', async () => {
    const list = await mount({ items: named('a', 'b'), row });
    type(list, 1, 'note');
    list.items = named('a', 'B');
    await frames();
    expect(notesOf(list)).to.eql({ B: 'note' });
  });

  it("does not pass its input to another query's item", async () => {
    const source = ({ params }) => ({ items: named(params.q), next: null });
    const list = await mount({ source, params: { q: 'a' }, row });
    type(list, 0, 'note');
    list.params = { q: 'b' };
    await until(() => list.textContent === 'b');
    expect(notesOf(list)).to.eql({});
  });
});
