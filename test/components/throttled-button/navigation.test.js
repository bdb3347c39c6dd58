import { expect, fixtureSync, oneEvent } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { itExcept } from '../../support/engine.js';
import { settle, VirtualClock } from '../../support/virtual-clock.js';
import { record } from '../interaction.js';

const PAGE = new URL('navigation.html', import.meta.url);
const SHAPES = { bare: 'Order', wrapping: '<button>Order</button>' };
const STOP_UNREPORTED = 'it tells scripts nothing of a stopped navigation';

for (const [shape, content] of Object.entries(SHAPES)) {
  describe(`a ${shape} <throttled-button> whose form navigates`, () => {
    const button = (attributes = '') =>
      `<throttled-button ${attributes}>${content}</throttled-button>`;

    /** Shows a form in a frame that runs on a virtual clock. The server answers only when told. */
    async function open({ attributes = 'method="post"', children = button(), rest = '' } = {}) {
      const frame = fixtureSync(`<iframe src="${PAGE}"></iframe>`);
      await oneEvent(frame, 'load');
      const page = frame.contentWindow;
      const clock = new VirtualClock();
      Object.assign(page.systemClock, { now: clock.now, after: clock.after });
      const action = `/held-form/${crypto.randomUUID()}`;
      page.document.body.innerHTML = `
        <form action="${action}" ${attributes}><input name="item">${children}</form>${rest}`;
      await settle();
      const form = page.document.querySelector('form');
      const host = form.querySelector('throttled-button');
      const received = async (least) => (await fetch(`${action}/count?least=${least}`)).json();
      return {
        frame,
        page,
        clock,
        form,
        host,
        received,
        submitted: record(form, 'submit', () => true),
        answer: (query) => fetch(`${action}/answer?${query}`),
        /** Clicks, and waits until the server has the form and the interval is over. */
        async order() {
          host.click();
          await received(1);
          await clock.advance(1200);
        },
      };
    }

    it('places one order when the reader keeps clicking at a slow server', async () => {
      const { frame, host, clock, order, submitted, received, answer } = await open();
      await order();
      for (let click = 0; click < 2; click++) {
        host.click();
        await clock.advance(1200);
      }
      expect([submitted.length, host.matches(':state(busy):state(waiting)')]).to.eql([1, true]);
      await Promise.all([oneEvent(frame, 'load'), answer('status=200')]);
      expect([frame.contentDocument.title, await received(1)]).to.eql(['Thank you', 1]);
    });

    it('places three with a plain button', async () => {
      const { form, received } = await open({ children: SHAPES.wrapping });
      for (const count of [1, 2, 3]) {
        form.querySelector('button').click();
        expect(await received(count)).to.equal(count);
      }
    });

    for (const [kind, options] of Object.entries({
      'is written in capitals': { attributes: 'method="POST" target="_SELF"' },
      'has fields named like its attributes': {
        children: `<input name="action"><input name="method"><input name="target">${button()}`,
      },
      'has a button with no interval': { children: button('interval="0"') },
    })) {
      it(`guards a form that ${kind}`, async () => {
        const { host, order } = await open(options);
        await order();
        expect(host.busy).to.equal(true);
      });
    }

    it('guards the form’s other throttled submit buttons too', async () => {
      const copy = '<throttled-button type="button">Copy</throttled-button>';
      const { form, order } = await open({ children: button() + button() + copy });
      await order();
      const busy = [...form.querySelectorAll('throttled-button')].map(({ busy }) => busy);
      expect(busy).to.eql([true, true, false]);
    });

    for (const method of ['requestSubmit', 'submit']) {
      itExcept(method === 'submit' ? { webkit: 'it has no Navigation API' } : {})(
        `guards a form that a handler holds back and later sends with ${method}()`,
        async () => {
          const { form, host, clock, received } = await open();
          form.addEventListener('submit', (event) => event.preventDefault(), { once: true });
          host.click();
          await clock.advance(500);
          form[method]();
          await received(1);
          await clock.advance(1200);
          expect(host.busy).to.equal(true);
        },
      );
    }

    it('stays guarded when a script rewrites the address meanwhile', async () => {
      const { page, host, clock, order } = await open();
      await order();
      page.history.replaceState(null, '', '?seen');
      await clock.advance(1);
      expect(host.busy).to.equal(true);
    });

    itExcept({ firefox: STOP_UNREPORTED, webkit: STOP_UNREPORTED })(
      'works again after window.stop()',
      async () => {
        const { page, host, clock, order, received } = await open();
        await order();
        await Promise.all([oneEvent(page.navigation, 'navigateerror'), page.stop()]);
        await clock.advance(1);
        host.click();
        expect(await received(2)).to.equal(2);
      },
    );

    itExcept({ webkit: 'it has no Navigation API' })(
      'is free once a router has handled the POST',
      async () => {
        const { page, host, clock } = await open();
        page.navigation.addEventListener('navigate', (event) => event.intercept());
        await Promise.all([oneEvent(page.navigation, 'navigatesuccess'), host.click()]);
        await clock.advance(1200);
        expect(host.busy).to.equal(false);
      },
    );

    it('is freed by Escape, unless the page takes that key', async () => {
      const { form, host, order } = await open();
      host.focus();
      await order();
      form.addEventListener('keydown', (event) => event.preventDefault(), { once: true });
      await sendKeys({ press: 'Escape' });
      expect(host.busy).to.equal(true);
      await sendKeys({ press: 'Escape' });
      expect(host.busy).to.equal(false);
    });

    it('sends an edited form at once after a 204', async () => {
      const { form, host, order, answer, received } = await open();
      await order();
      await answer('status=204');
      form.item.focus();
      await sendKeys({ type: 'a' });
      host.click();
      expect(await received(2)).to.equal(2);
    });

    it('sends the same form again at navigation-timeout after a 204', async () => {
      const { host, clock, order, answer, received } = await open({
        children: button('navigation-timeout="5s"'),
      });
      await order();
      await answer('status=204');
      await clock.advance(5000 - 1200);
      host.click();
      expect(await received(2)).to.equal(2);
    });

    const FRAME = '<iframe name="result"></iframe>';
    for (const [kind, options] of Object.entries({
      'is a GET': { attributes: '' },
      'opens its answer elsewhere': { attributes: 'method="post" target="result"', rest: FRAME },
      'opens it elsewhere through <base>': { rest: `<base target="result">${FRAME}` },
      'has navigation-timeout="0"': { children: button('navigation-timeout="0"') },
    })) {
      it(`is free after the interval if the form ${kind}`, async () => {
        const { host, order } = await open(options);
        await order();
        expect(host.busy).to.equal(false);
      });
    }

    for (const [kind, options, prepare] of [
      ['closes a dialog', { attributes: 'method="dialog"' }],
      ['is invalid', { children: `<input required>${button()}` }],
      [
        'is sent by a script',
        {},
        (page) => page.addEventListener('submit', (event) => event.preventDefault()),
      ],
    ]) {
      it(`is free after the interval if the form ${kind}`, async () => {
        const { page, host, clock } = await open(options);
        prepare?.(page);
        host.click();
        await clock.advance(1000);
        expect(host.busy).to.equal(false);
      });
    }
  });
}
