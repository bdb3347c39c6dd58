/** Texts by language and script, such as `zh-Hans`. English is the fallback, so it has them all. */
export type Catalog<Texts> = { 'en-Latn': Texts } & Record<string, Texts>;

const english = {
  loading: 'Loading…',
  loadFailed: 'Could not load.',
  empty: 'Nothing to show.',
  end: 'No more items.',
  retry: 'Retry',
  loadMore: 'Load more',
  loadEarlier: 'Load earlier items',
  itemsLoaded: 'Items loaded: {count}',
  load: 'Load',
  contentFailed: 'This could not be loaded.',
  videoFailed: 'The video could not be loaded.',
  working: 'Working…',
};

/** The texts of every tag but the monitor, which has so many that it brings its own. */
export type TagMessages = typeof english;

export const TAG_MESSAGES: Catalog<TagMessages> = {
  'en-Latn': english,
  'zh-Hans': {
    loading: '加载中…',
    loadFailed: '加载失败。',
    empty: '暂无内容。',
    end: '没有更多了。',
    retry: '重试',
    loadMore: '加载更多',
    loadEarlier: '加载前面的内容',
    itemsLoaded: '已加载 {count} 项',
    load: '加载',
    contentFailed: '此内容加载失败。',
    videoFailed: '视频加载失败。',
    working: '处理中…',
  },
};
