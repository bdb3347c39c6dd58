import { expect } from '@open-wc/testing';
import { useVirtualClock } from '../../support/use-virtual-clock.js';
import { click } from '../interaction.js';
import { mount, press, SHAPES, type } from './mount.js';

for (const [shape, markup] of Object.entries(SHAPES)) {
  describe(`the value of a ${shape} <debounced-input>`, () => {
    const clock = useVirtualClock();

    it('is not disturbed by a binding that sets the text just typed', async () => {
      const { host, sent } = await mount(markup());
      host.addEventListener('input', ({ target }) => (host.value = target.value));
      await type('ab');
      await clock.drain();
      expect(sent).to.eql(['ab']);
    });

    it('keeps what is being typed when a binding sets the value that it last heard of', async () => {
      const { host, field, sent } = await mount(markup('value=""'));
      await type('l');
      host.value = '';
      await type('a');
      await clock.drain();
      await type('mp');
      host.value = 'la';
      await clock.drain();
      expect([field.value, sent]).to.eql(['lamp', ['la', 'lamp']]);
    });

    it('keeps text below min-length when a binding sets the empty report', async () => {
      const { host, field, sent } = await mount(markup('value="ab" min-length="2"'));
      host.addEventListener('debounced-input', ({ detail }) => (host.value = detail.value));
      await press('Backspace');
      await clock.drain();
      expect([field.value, sent]).to.eql(['a', ['']]);
    });

    it('takes even the value last set from a handler of a key, a click or an edit', async () => {
      const { page, host, field } = await mount(`${markup('value=""')}<button>Clear</button>`);
      const button = page.querySelector('button');
      button.onmousedown = (event) => event.preventDefault();
      button.onclick = () => (host.value = '');
      host.onkeydown = ({ key }) => key === 'ArrowUp' && (host.value = '');
      host.oninput = () => (host.value = host.value.replace(/\d/, ''));
      const shown = [];
      for (const act of [() => type('1'), () => press('ArrowUp'), () => click(button)]) {
        await act();
        shown.push(field.value);
        host.oninput = null;
        await type('a');
      }
      expect(shown).to.eql(['', '', '']);
    });

    it('keeps what is being typed when a slow binding sets each report in turn', async () => {
      const { host, field, sent } = await mount(markup('value=""'));
      for (const letters of ['la', 'mp']) {
        await type(letters);
        await clock.drain();
      }
      await type('s');
      for (const report of sent) host.value = report;
      expect(field.value).to.equal('lamps');
    });

    it('keeps text below min-length when Enter brings the empty report', async () => {
      const { host, field, sent } = await mount(markup('value="ab" min-length="2"'));
      host.addEventListener('debounced-input', ({ detail }) => (host.value = detail.value));
      await press('Backspace', 'Enter');
      expect([field.value, sent]).to.eql(['a', ['']]);
    });

    it('can be cleared by the handler of each report, as for a scanner', async () => {
      const { host, field, sent } = await mount(markup('value=""'));
      host.addEventListener('debounced-input', () => (host.value = ''));
      for (const code of ['12', '12']) {
        await type(code);
        await clock.drain();
      }
      expect([field.value, sent]).to.eql(['', ['12', '12']]);
    });

    it('can be cleared after Escape, and after cancel()', async () => {
      const { host, field } = await mount(markup('value=""'));
      for (const act of [() => press('Escape'), () => host.cancel()]) {
        await type('a');
        await act();
        host.value = '';
        expect(field.value).to.equal('');
      }
    });
  });
}

describe('the value of a <debounced-input> around a <textarea>', () => {
  useVirtualClock();

  it('can be cleared after Enter, as when a message has been sent', async () => {
    const { host, field } = await mount(
      '<debounced-input value=""><textarea></textarea></debounced-input>',
    );
    host.onkeydown = (event) => event.key !== 'Enter';
    await type('hi');
    await press('Enter');
    host.value = '';
    expect(field.value).to.equal('');
  });
});
