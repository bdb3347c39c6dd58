const PAGE = new URL('inputs/page.js', import.meta.url);

const WORD = 'adjustable desk lamp';

/** Many debounced fields on one page, as in an editable table. */
export default async function ({ compare, open }) {
  for (const count of [10, 1000]) {
    await compare({
      title: `${count.toLocaleString('en')} inputs on a page`,
      contenders: ['Sluice, wrapping', 'Sluice, bare', 'Lit + Lodash', 'React + Lodash'],
      references: ['<input> + Lodash'],
      rounds: 3,
      metrics: {
        show: { label: 'first paint, CPU', unit: 'ms' },
        heap: { unit: 'MB' },
        type: { label: `${WORD.length} keys in one, CPU`, unit: 'ms' },
        edit: { label: 'an edit in each, CPU', unit: 'ms' },
      },
      async run(contender) {
        const page = await open(PAGE);
        await page.call('load', contender);
        const shown = await page.measure('show', count);
        await page.call('focusOne');
        const typed = await page.measure(() => page.page.keyboard.type(WORD));
        await page.call('reported', WORD);
        const edited = await page.measure('editAll');
        return { show: shown.cpu, heap: shown.heap, type: typed.cpu, edit: edited.cpu };
      },
    });
  }
}
