import { expect } from '@open-wc/testing';
import { useVirtualClock } from '../../support/use-virtual-clock.js';
import { mount, press, type } from './mount.js';

const SHAPES = {
  bare: (attributes) => `<debounced-input ${attributes}></debounced-input>`,
  wrapping: (attributes) => `<debounced-input><input ${attributes}></debounced-input>`,
};

for (const [shape, markup] of Object.entries(SHAPES)) {
  describe(`half a number or date in a ${shape} <debounced-input>`, () => {
    const clock = useVirtualClock();

    async function mountNumber() {
      const mounted = await mount(`${markup('type="number" value="5"')}<input>`);
      mounted.field.select();
      return mounted;
    }

    it('is not reported on the way from 5 to -1.5', async () => {
      const { sent } = await mountNumber();
      await type('-1.5');
      await clock.drain();
      expect(sent).to.eql(['-1.5']);
    });

    it('is not reported during a pause, and is reported as empty on leaving', async () => {
      const { sent } = await mountNumber();
      await type('-');
      await clock.drain();
      expect(sent).to.eql([]);
      await press('Tab');
      expect(sent).to.eql(['']);
    });

    it('is reported at once when it is deleted', async () => {
      const { sent } = await mountNumber();
      await press('-', 'Backspace');
      expect(sent).to.eql(['']);
    });

    it('is not reported while the month is typed again', async () => {
      const { sent } = await mount(markup('type="date" value="2027-03-03"'));
      await press('Backspace', '0', '5');
      await clock.drain();
      expect(sent).to.have.length(1);
      // The locale decides whether the first part is the month or the day.
      expect(sent[0]).to.be.oneOf(['2027-05-03', '2027-03-05']);
    });

    it('is reported as empty once every part of a date is deleted', async () => {
      const { sent } = await mount(markup('type="date" value="2027-03-03"'));
      await press('Backspace', 'ArrowRight', 'Backspace', 'ArrowRight', 'Backspace');
      await clock.drain();
      expect(sent).to.eql(['']);
    });
  });
}
