import { expect } from '@open-wc/testing';
import { mount, press } from './mount.js';

const START = location.href;

describe('a search with sync-url, from a later page', () => {
  afterEach(() => history.replaceState(null, '', START));

  /** Opens `address`, searches for "m", and gives the address that results. */
  async function search(address, { attributes = '', rest = '' } = {}) {
    history.replaceState(null, '', address);
    const { page } = await mount(
      `<debounced-input sync-url name="q" ${attributes}></debounced-input>${rest}`,
    );
    await press('m', 'Enter');
    page.remove();
    const reached = decodeURIComponent(location.pathname + location.search);
    // The runner's commands need its own address.
    history.replaceState(null, '', START);
    return reached;
  }

  it('drops page numbers, offsets and cursors, however they are spelled', async () => {
    const positions = `page=5 Page=5 paged=5 p=5 pg=5 pn=5 pageNo=5 page_num=5 pageNumber=5
      PageIndex=5 currentPage=5 product-page=5 query-3-page=5 page[number]=5 page[offset]=40
      offset=40 skip=40 $skip=40 start=40 startIndex=41 cursor=ab next_cursor=ab page[cursor]=ab
      page[after]=ab pageToken=ab $skiptoken=ab starting_after=cus_1 after=t3_x before=Y3Vy`;
    expect(await search(`/?${positions.split(/\s+/).join('&')}`)).to.equal('/?q=m');
  });

  it('keeps page sizes, ids, screens and ranges', async () => {
    const others = `per_page=50 itemsPerPage=50 pageSize=50 page[size]=50 limit=50 page_id=7
      page=orders p=shoes homepage=1 tz_offset=60 from=100 start=10 end=20 after=2027-01-01
      before=1800000000 token=ab`;
    const query = others.split(/\s+/).join('&');
    expect(await search(`/?${query}`)).to.equal(`/?${query}&q=m`);
  });

  it('keeps the id of a WordPress post', async () => {
    const rest = '<link rel="shortlink" href="/?p=123">';
    expect(await search('/?p=123', { rest })).to.equal('/?p=123&q=m');
  });

  it('keeps the value of a filter that has such a name', async () => {
    const rest = '<debounced-input sync-url><input name="offset"></debounced-input>';
    expect(await search('/?offset=2&page=5', { rest })).to.equal('/?offset=2&q=m');
  });

  it('drops a page number from the path of a paged site only', async () => {
    const rest = '<a rel="next" href="/shop/page/6/">Next</a>';
    expect(await search('/shop/page/5/', { rest })).to.equal('/shop/?q=m');
    expect(await search('/cms/page/5')).to.equal('/cms/page/5?q=m');
  });

  it('drops exactly the names in page-params', async () => {
    const attributes = 'page-params="seite, ab"';
    expect(await search('/?seite=5&ab=1&p=7', { attributes })).to.equal('/?p=7&q=m');
  });
});
