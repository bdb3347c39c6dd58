import { expect, nextFrame } from '@open-wc/testing';
import { executeServerCommand } from '@web/test-runner-commands';
import '../../../components/index.ts';
import { itExcept } from '../../support/engine.js';
import { settle } from '../../support/virtual-clock.js';
import { exercise, markupOf, USES } from './tags.js';

const NO_COLLECTOR = 'its driver cannot run the garbage collector';

/** Rounds of collection after which an element that is still alive is held by something. */
const COLLECTIONS = 10;

/** Uses a tag and removes it, keeping only a weak reference. */
async function useAndRemove(use) {
  document.body.insertAdjacentHTML('afterbegin', markupOf(use));
  const host = document.body.firstElementChild;
  await exercise(use, host).finally(() => host.remove());
  await settle();
  return new WeakRef(host);
}

/** The listeners that `action` leaves on the window, the document and the body. */
async function listenersLeftBy(action) {
  const targets = [window, document, document.body];
  let added = [];
  for (const target of targets) {
    const { addEventListener, removeEventListener } = EventTarget.prototype;
    target.addEventListener = (type, listener, options) => {
      added.push({ target, type, listener, signal: options?.signal });
      addEventListener.call(target, type, listener, options);
    };
    target.removeEventListener = (type, listener, options) => {
      added = added.filter(
        (one) => one.target !== target || one.type !== type || one.listener !== listener,
      );
      removeEventListener.call(target, type, listener, options);
    };
  }
  await action().finally(() => {
    for (const target of targets) {
      delete target.addEventListener;
      delete target.removeEventListener;
    }
  });
  return added.filter(({ signal }) => !signal?.aborted);
}

for (const [title, use] of Object.entries(USES)) {
  describe(`removing ${title}`, () => {
    it('leaves no listener on the page', async () => {
      // The first use may set up what all the elements of a page share.
      const shared = await listenersLeftBy(() => useAndRemove(use));
      const left = await listenersLeftBy(() => useAndRemove(use));
      // A browser ignores a listener that it already has.
      const isShared = ({ type, listener }) =>
        shared.some((one) => one.type === type && one.listener === listener);
      expect(left.filter((one) => !isShared(one)).map(({ type }) => type)).to.eql([]);
    });

    itExcept({ firefox: NO_COLLECTOR, webkit: NO_COLLECTOR })(
      'leaves no timer, observer or cache holding it',
      async () => {
        const removed = await useAndRemove(use);
        for (let round = 0; round < COLLECTIONS && removed.deref(); round++) {
          await nextFrame();
          await executeServerCommand('collect-garbage');
        }
        expect(removed.deref()?.localName).to.equal(undefined);
      },
    );
  });
}
