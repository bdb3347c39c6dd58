import { expect } from '@open-wc/testing';
import { isRecent, remember } from '../../../components/lazy-img/recent-images.ts';

const imageOf = (side) => ({ currentSrc: 'data:,', naturalWidth: side, naturalHeight: side });

describe('recent images', () => {
  it('keeps at most 500, dropping the one shown longest ago', () => {
    for (let at = 0; at < 500; at++) remember(`icon ${at}`, imageOf(1));
    isRecent('icon 0');
    remember('one more', imageOf(1));
    expect(['icon 0', 'icon 1', 'icon 2', 'one more'].map(isRecent)).to.eql([
      true,
      false,
      true,
      true,
    ]);
  });

  it('keeps fewer large ones', () => {
    const names = ['a', 'b', 'c'];
    for (const name of names) remember(name, imageOf(5000));
    expect(names.map(isRecent)).to.eql([false, true, true]);
  });
});
