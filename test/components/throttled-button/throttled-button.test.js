import { expect, fixture } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import '../../../components/debounced-input/index.ts';
import '../../../components/throttled-button/index.ts';
import { itExcept } from '../../support/engine.js';
import { settle } from '../../support/virtual-clock.js';
import { useVirtualClock } from '../../support/use-virtual-clock.js';
import { click, record, submissions, useConsole } from '../interaction.js';

const SHAPES = { bare: 'Pay', wrapping: '<button><b>Pay</b></button>' };
const FIELDS = '<input name="a"><input name="b">';

for (const [shape, content] of Object.entries(SHAPES)) {
  describe(`a ${shape} <throttled-button>`, () => {
    const clock = useVirtualClock();
    const errors = useConsole('error');

    async function mount({ attributes = '', fields = FIELDS } = {}) {
      const form = await fixture(
        `<form>${fields}<throttled-button ${attributes}>${content}</throttled-button></form>`,
      );
      await settle();
      const host = form.querySelector('throttled-button');
      const button = host.querySelector('button') ?? host.shadowRoot.querySelector('button');
      return {
        form,
        host,
        button,
        submitted: submissions(form),
        passed: record(host, 'throttled-click'),
      };
    }

    function awaitWork(host) {
      const work = {};
      const promise = new Promise((resolve, reject) => Object.assign(work, { resolve, reject }));
      host.addEventListener('throttled-click', ({ detail }) => detail.waitUntil(promise), {
        once: true,
      });
      return work;
    }

    it('submits once for a double click, and again after the interval', async () => {
      const { button, submitted, passed } = await mount();
      await click(button);
      await click(button);
      await clock.advance(999);
      await click(button);
      expect([submitted.length, passed.length]).to.eql([1, 1]);
      await clock.advance(1);
      await click(button);
      expect([submitted.length, passed.length]).to.eql([2, 2]);
    });

    it('keeps a refused click from every handler, capturing ones above it too', async () => {
      const { form, host, button } = await mount();
      let heard = 0;
      for (const target of [form.parentNode, host, button])
        for (const capture of [true, false])
          target.addEventListener('click', () => heard++, capture);
      await click(button);
      await click(button);
      host.click();
      expect(heard).to.equal(6);
    });

    it('counts Enter in a field, Enter and Space on the button and a click as one', async () => {
      const { form, host, button, submitted } = await mount();
      form.elements.a.focus();
      for (const press of ['Enter', 'Enter']) await sendKeys({ press });
      host.focus();
      for (const press of ['Enter', ' ']) await sendKeys({ press });
      await click(button);
      expect(submitted).to.have.length(1);
      await clock.drain();
      host.focus();
      await sendKeys({ press: ' ' });
      expect(submitted).to.have.length(2);
    });

    it('guards Enter in a bare <debounced-input>', async () => {
      const { form, submitted } = await mount({
        fields: '<debounced-input name="q"></debounced-input>',
      });
      form.elements.q.focus();
      for (const press of ['a', 'Enter', 'Enter']) await sendKeys({ press });
      expect(submitted).to.eql(['q=a']);
    });

    it('submits at once when a form that failed validation is mended', async () => {
      const { form, button, submitted, passed } = await mount({
        fields: '<input name="a" required>',
      });
      await click(button);
      expect([submitted, passed]).to.eql([[], []]);
      form.elements.a.value = '1';
      await click(button);
      await click(button);
      expect(submitted).to.eql(['a=1']);
    });

    it('is freed when a script’s own validation turns the form down', async () => {
      const { form, host, button } = await mount({ fields: '<input required>' });
      form.noValidate = true;
      form.addEventListener('submit', () => form.checkValidity());
      await click(button);
      expect(host.busy).to.equal(false);
    });

    it('throttles a handler that takes the click of an invalid form for itself', async () => {
      const { host, button } = await mount({ fields: '<input required>' });
      const handled = record(host, 'click', (event) => event.preventDefault());
      await click(button);
      await click(button);
      expect(handled).to.have.length(1);
    });

    it('stays busy, focused and announced until awaited work is done', async () => {
      const { host, button, submitted } = await mount({ attributes: 'busy-label="Paying…"' });
      const status = host.shadowRoot.querySelector('[role=status]');
      const shown = () => [
        host.matches(':state(busy):state(waiting)'),
        button.ariaDisabled,
        status.textContent,
      ];
      const work = awaitWork(host);
      host.focus();
      await sendKeys({ press: 'Enter' });
      await clock.advance(60_000);
      await sendKeys({ press: 'Enter' });
      expect([submitted.length, button.matches(':focus')]).to.eql([1, true]);
      expect(shown()).to.eql([true, 'true', 'Paying…']);
      work.resolve();
      await settle();
      expect(shown()).to.eql([false, null, '']);
    });

    it('keeps its interval when the work is quick', async () => {
      const { host } = await mount();
      awaitWork(host).resolve();
      host.click();
      await clock.advance(999);
      expect(host.busy).to.equal(true);
    });

    it('is freed at once by a rejection, which is not lost', async () => {
      const { host, submitted } = await mount();
      const failures = record(host, 'throttled-error');
      const work = awaitWork(host);
      const error = new Error('Declined');
      host.click();
      work.reject(error);
      await settle();
      host.click();
      expect([submitted.length, failures, errors]).to.eql([2, [{ error }], [error]]);
    });

    it('counts a double click once, even if its work fails at once', async () => {
      const { host, button, submitted } = await mount();
      host.addEventListener('throttled-click', ({ detail }) => detail.waitUntil(Promise.reject()));
      for (const detail of [1, 2]) {
        const init = { detail, bubbles: true, cancelable: true, composed: true };
        button.dispatchEvent(new MouseEvent('click', init));
        await settle();
      }
      expect([submitted.length, host.busy]).to.eql([1, false]);
    });

    itExcept({ webkit: 'its driver does not repeat keys' })(
      'counts Enter once for as long as it is held, in a field or on the button',
      async () => {
        const { form, host, submitted } = await mount();
        for (const focused of [form.elements.a, host]) {
          focused.focus();
          for (let repeat = 0; repeat < 3; repeat++) {
            await sendKeys({ down: 'Enter' });
            await clock.drain();
          }
          await sendKeys({ up: 'Enter' });
          expect(submitted.splice(0)).to.have.length(1);
        }
      },
    );

    it('is not freed by the late failure of work from before release()', async () => {
      const { host } = await mount();
      const work = awaitWork(host);
      host.click();
      host.release();
      host.click();
      work.reject(new Error('Late'));
      await settle();
      expect(host.busy).to.equal(true);
    });

    it('does not submit when throttled-click or the click is cancelled', async () => {
      for (const type of ['throttled-click', 'click']) {
        const { form, button, submitted } = await mount();
        form.addEventListener(type, (event) => event.preventDefault());
        await click(button);
        expect(submitted).to.eql([]);
      }
    });

    it('refuses everything while disabled', async () => {
      const { host, button, submitted, passed } = await mount({ attributes: 'disabled' });
      await click(button);
      host.click();
      expect([submitted, passed, button.matches(':disabled, [aria-disabled=true]')]).to.eql([
        [],
        [],
        true,
      ]);
    });

    it('stays busy through a move, and is freed by removal', async () => {
      const { form, host, button } = await mount();
      host.click();
      form.prepend(host);
      await settle();
      expect(host.busy).to.equal(true);
      host.remove();
      await settle();
      expect([host.busy, button.ariaDisabled, clock.timers]).to.eql([false, null, 0]);
    });
  });
}

describe('<throttled-button> among other buttons', () => {
  useVirtualClock();

  it('keeps the submitter’s value, and leaves the form’s other buttons alone', async () => {
    const form = await fixture(`<form>
      <throttled-button><input type="submit" name="do" value="pay"></throttled-button>
      <button name="do" value="save">Save</button>
    </form>`);
    const submitted = submissions(form);
    for (const button of [...form.elements.do, ...form.elements.do]) await click(button);
    expect(submitted).to.eql(['do=pay', 'do=save', 'do=save']);
  });

  it('does not submit as type="button"', async () => {
    const form = await fixture(
      '<form><throttled-button type="button">Copy</throttled-button></form>',
    );
    const submitted = submissions(form);
    const passed = record(form, 'throttled-click');
    await click(form.firstElementChild);
    expect([submitted.length, passed.length]).to.eql([0, 1]);
  });

  it('guards a button that a framework swaps in while it is busy', async () => {
    const host = await fixture('<throttled-button><button>Pay</button></throttled-button>');
    const heard = record(host, 'click');
    host.click();
    host.innerHTML = '<button>Paying</button>';
    await click(host.firstElementChild);
    expect([heard.length, host.firstElementChild.ariaDisabled]).to.eql([1, 'true']);
  });
});
