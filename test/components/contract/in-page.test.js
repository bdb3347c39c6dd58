import { expect, fixture } from '@open-wc/testing';
import '../../../components/index.ts';
import { settle } from '../../support/virtual-clock.js';
import { useConsole } from '../interaction.js';
import { exercise, markupOf, propertyOf, until, USES } from './tags.js';

for (const [title, use] of Object.entries(USES)) {
  describe(`the contract of ${title}`, () => {
    const warnings = useConsole('warn');
    const errors = useConsole('error');
    afterEach(() => expect([...warnings, ...errors]).to.eql([]));

    async function mount() {
      const page = await fixture(`<main>${markupOf(use)}<div></div></main>`);
      await exercise(use, page.firstElementChild);
      return page.firstElementChild;
    }

    it('acts on an attribute that changes', async () => {
      const [name, value, tookEffect] = use.change;
      const host = await mount();
      host.release?.();
      expect(await tookEffect(host)).not.to.be.ok;
      host.setAttribute(name, value);
      await until(() => tookEffect(host));
    });

    it('reads loosely typed values, as attributes and as properties', () => {
      for (const [name, typed, meant] of use.loose) {
        const [marked, assigned] = [use.tag, use.tag].map((tag) => document.createElement(tag));
        marked.setAttribute(name, typed);
        assigned[propertyOf(name)] = typed;
        expect(
          [marked, assigned].map((host) => host[propertyOf(name)]),
          name,
        ).to.eql([meant, meant]);
      }
    });

    it('names a bad value once, with the fix, and keeps the default', async () => {
      for (const [name, value] of use.bad) {
        // A mistake is named once a page, so each shape of a tag makes its own.
        const mistake = title.endsWith('wrapping') ? `${value} ` : value;
        const host = await fixture(
          markupOf({ ...use, attributes: { ...use.attributes, [name]: mistake } }),
        );
        await settle();
        expect(warnings, name).to.have.length(1);
        expect(warnings.pop()).to.match(new RegExp(`^<${use.tag}>: ${name} must be .+; got`));
        expect(host[propertyOf(name)]).to.eql(document.createElement(use.tag)[propertyOf(name)]);
      }
    });

    it('loses nothing in a move', async () => {
      const host = await mount();
      const before = [use.kept(host)].flat();
      host.nextElementSibling.append(host);
      await settle();
      expect([use.kept(host)].flat()).to.have.ordered.members(before);
      await exercise(use, host);
    });

    it('works again when it is put back after a removal', async () => {
      const host = await mount();
      const { parentNode } = host;
      host.remove();
      await settle();
      parentNode.append(host);
      await exercise(use, host);
    });

    it('works inside a closed shadow root', async () => {
      const root = (await fixture('<div></div>')).attachShadow({ mode: 'closed' });
      root.innerHTML = markupOf(use);
      await exercise(use, root.firstElementChild);
    });

    it('takes no room when hidden', async () => {
      const host = await mount();
      host.hidden = true;
      expect(getComputedStyle(host).display).to.equal('none');
    });

    it('has no violation that axe can find', async () => {
      await expect((await mount()).parentNode).to.be.accessible();
    });
  });
}
