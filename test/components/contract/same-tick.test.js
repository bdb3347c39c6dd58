import { expect, fixture, nextFrame } from '@open-wc/testing';
import '../../../components/index.ts';
import { markupOf, USES } from './tags.js';

/**
 * The slot in which a tag shows a child as soon as it is inserted, or null if it shows no button.
 * Any other tag is expected to show it in the default slot.
 */
const SLOTS = {
  'lazy-content': 'placeholder',
  'lazy-img': null,
  'lazy-video': null,
  'traffic-monitor': null,
};

const BUTTON_HEIGHT = 30;

/** The ways in which scripts and frameworks get a tag with a child into the page. */
const INSERTIONS = {
  'with its children, as React and Vue do'(page, host, child) {
    host.append(child);
    page.append(host);
  },
  'before its children, as Angular does'(page, host, child) {
    const children = [...host.childNodes];
    host.replaceChildren();
    page.append(host);
    for (const each of [...children, child]) host.appendChild(each);
  },
};

function create(markup) {
  return Object.assign(document.createElement('div'), { innerHTML: markup }).firstElementChild;
}

for (const [title, use] of Object.entries(USES)) {
  const slot = use.tag in SLOTS ? SLOTS[use.tag] : '';
  if (slot === null) continue;

  describe(`in the tick that inserts ${title}`, () => {
    const createButton = () =>
      create(`<button slot="${slot}" style="height: ${BUTTON_HEIGHT}px" autofocus>Go</button>`);

    for (const [how, insert] of Object.entries(INSERTIONS)) {
      it(`a child can be measured and focused when it comes ${how}`, async () => {
        const page = await fixture('<div></div>');
        const button = createButton();
        insert(page, create(markupOf(use)), button);
        button.focus();
        expect([button.offsetHeight, document.activeElement === button]).to.eql([
          BUTTON_HEIGHT,
          true,
        ]);
        // The placeholder goes when the content comes.
        if (slot === 'placeholder') return;
        await nextFrame();
        await nextFrame();
        expect(document.activeElement === button, 'it keeps the focus').to.equal(true);
      });
    }

    it('a modal dialog focuses the child that asks for it', async () => {
      const dialog = await fixture('<dialog><button>Close</button></dialog>');
      const [host, button] = [create(markupOf(use)), createButton()];
      host.append(button);
      dialog.append(host);
      dialog.showModal();
      expect(document.activeElement === button).to.equal(true);
    });
  });
}

describe('in the tick that inserts a tag with a control of its own', () => {
  for (const markup of [
    '<debounced-input autofocus></debounced-input>',
    '<throttled-button autofocus>Pay</throttled-button>',
  ]) {
    it(`focus() reaches the control of ${markup}`, async () => {
      const page = await fixture('<div></div>');
      page.innerHTML = markup;
      page.firstElementChild.focus();
      expect(page.firstElementChild.shadowRoot.activeElement).not.to.equal(null);
    });

    it(`${markup} has its size`, async () => {
      const page = await fixture('<div></div>');
      page.innerHTML = markup;
      const height = page.offsetHeight;
      await nextFrame();
      expect(height).to.equal(page.offsetHeight).and.be.above(0);
    });

    it(`showModal() focuses the control of ${markup}`, async () => {
      const dialog = await fixture('<dialog></dialog>');
      dialog.innerHTML = `<button>Close</button>${markup}`;
      dialog.showModal();
      expect(dialog.lastElementChild.shadowRoot.activeElement).not.to.equal(null);
    });
  }
});
