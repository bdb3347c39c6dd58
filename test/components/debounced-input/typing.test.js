import { expect } from '@open-wc/testing';
import { useVirtualClock } from '../../support/use-virtual-clock.js';
import { record, submissions } from '../interaction.js';
import { mount, press, SHAPES, type } from './mount.js';

for (const [shape, markup] of Object.entries(SHAPES)) {
  describe(`typing in a ${shape} <debounced-input>`, () => {
    const clock = useVirtualClock();

    it('reports once, when the typing has paused for the wait', async () => {
      const { host, details } = await mount(markup());
      await type('la');
      await clock.advance(299);
      await type('mp');
      await clock.advance(299);
      expect([details, host.pending, host.matches(':state(pending)')]).to.eql([[], true, true]);
      await clock.advance(1);
      expect(details).to.eql([{ value: 'lamp', values: { q: 'lamp' } }]);
      expect([host.pending, host.matches(':state(pending)')]).to.eql([false, false]);
    });

    it('reports during steady typing at max-wait', async () => {
      const { sent } = await mount(markup('max-wait="0.5s"'));
      for (const letter of 'lamp') {
        await type(letter);
        await clock.advance(200);
      }
      expect(sent).to.eql(['lam']);
    });

    it('keeps a pending edit when the wait changes', async () => {
      const { host, sent } = await mount(markup());
      await type('a');
      host.wait = '50ms';
      await clock.advance(50);
      expect(sent).to.eql(['a']);
    });

    it('reports the current text once, before the submit, on Enter', async () => {
      const { form, sent } = await mount(`<form>${markup()}</form>`);
      const submitted = submissions(form);
      const sentAtSubmit = record(form, 'submit', () => [...sent]);
      await type('lamp');
      await clock.advance(50);
      await press('Enter');
      await clock.drain();
      expect([sentAtSubmit, sent, submitted]).to.eql([[['lamp']], ['lamp'], ['q=lamp']]);
    });

    it('reports before a submit from code, but not for another form', async () => {
      const { page, form, sent } = await mount(`<form>${markup()}</form><form id="other"></form>`);
      const other = page.querySelector('#other');
      submissions(form);
      submissions(other);
      const sentAtSubmit = record(page, 'submit', () => [...sent]);
      await type('a');
      other.requestSubmit();
      form.requestSubmit();
      expect(sentAtSubmit).to.eql([[], ['a']]);
    });

    it('reports on blur', async () => {
      const { host, sent } = await mount(`${markup()}<input>`);
      await type('a');
      await press('Tab');
      expect([sent, host.pending]).to.eql([['a'], false]);
    });

    it('says what caused each report, so that leaving the field can be told from typing', async () => {
      const { host, form, reasons } = await mount(`<form>${markup()}<input></form>`);
      submissions(form);
      await type('a');
      await clock.drain();
      await press('Backspace', 'b', 'Enter', 'c');
      host.flush();
      await type('d');
      form.requestSubmit();
      await press('e', 'Tab');
      form.reset();
      await clock.drain();
      expect(reasons).to.eql(['input', 'clear', 'enter', 'flush', 'submit', 'blur', 'reset']);
    });

    it('reports a cleared field at once', async () => {
      const { sent } = await mount(markup('value="a"'));
      await press('Backspace');
      expect(sent).to.eql(['']);
    });

    it('does not report a value again', async () => {
      const { host, sent } = await mount(markup('value="a"'));
      host.flush();
      await type('b');
      await press('Backspace');
      await clock.drain();
      await type('c');
      await clock.drain();
      await type('d');
      await press('Backspace', 'Enter');
      await clock.drain();
      expect(sent).to.eql(['ac']);
    });

    it('clears the search once on falling below min-length', async () => {
      const { sent } = await mount(markup('min-length="3"'));
      for (const key of ['a', 'b', ' ', 'c', 'Backspace', 'Backspace', 'Backspace', 'Backspace']) {
        await press(key);
        await clock.drain();
      }
      expect(sent).to.eql(['ab c', '']);
    });

    it('reports nothing for a value from code, and drops what was pending', async () => {
      const { host, field, sent } = await mount(`${markup()}<input>`);
      await type('a');
      host.value = 'desk';
      await press('Tab');
      await clock.drain();
      expect([sent, field.value, host.pending]).to.eql([[], 'desk', false]);
      host.flush();
      expect(sent).to.eql(['desk']);
    });

    it('reports the same text again after code has cleared it', async () => {
      const { host, field, sent } = await mount(markup());
      for (const cleared of [host, field, host]) {
        await type('a');
        await clock.drain();
        cleared.value = '';
      }
      expect(sent).to.eql(['a', 'a', 'a']);
    });

    it('reads a silently set control on flush()', async () => {
      const { host, field, sent } = await mount(markup());
      field.value = 'silent';
      host.flush();
      expect(sent).to.eql(['silent']);
    });

    it('keeps the text and reports nothing after cancel(), even on blur', async () => {
      const { host, sent } = await mount(`${markup()}<input>`);
      await type('a');
      host.cancel();
      expect(clock.timers).to.equal(0);
      await press('Tab');
      await clock.drain();
      expect([sent, host.value]).to.eql([[], 'a']);
    });

    it('reports what Enter finds after cancel()', async () => {
      const { host, sent } = await mount(markup());
      await type('a');
      host.cancel();
      await press('Enter');
      expect(sent).to.eql(['a']);
    });

    it('drops a pending edit when removed', async () => {
      const { host, field, sent } = await mount(markup());
      field.blur();
      field.value = 'a';
      field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
      host.remove();
      await clock.advance(0);
      expect([clock.timers, sent]).to.eql([0, []]);
    });

    it('keeps a pending edit through a move, and reports it once', async () => {
      const { page, host, sent } = await mount(markup());
      await type('a');
      page.append(host);
      await clock.drain();
      expect(sent).to.eql(['a']);
    });

    it('reports after the page’s own handlers have had the edit', async () => {
      const { page, sent } = await mount(markup('value="a"'));
      const sentAtInput = record(page, 'input', () => [...sent]);
      await press('Backspace');
      expect([sentAtInput, sent]).to.eql([[[]], ['']]);
    });

    it('hears an edit whose event the author stops', async () => {
      const { field, sent } = await mount(markup('value="a"'));
      field.addEventListener('input', (event) => event.stopPropagation());
      await press('Backspace');
      await clock.advance(0);
      expect(sent).to.eql(['']);
    });
  });
}
