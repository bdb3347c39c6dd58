const plainImage = (element) => element;

/**
 * Each contender's markup for one image, its `<img>`, and its set-up. `prepare` evaluates the
 * library, and gives the call that a page makes once its markup is in place.
 */
export const LOADERS = {
  Sluice: {
    markup: (src, size) => `<lazy-img src="${src}" ${size}></lazy-img>`,
    imageOf: (element) => element.img,
    prepare: async () => void (await import('sluice-elements/lazy-img')),
  },
  'Sluice, wrapped': {
    markup: (src, size) => `<lazy-img><img loading="lazy" src="${src}" ${size}></lazy-img>`,
    imageOf: (element) => element.firstChild,
    async prepare() {
      const link = document.createElement('link');
      document.head.append(Object.assign(link, { rel: 'stylesheet', href: '/sluice/sluice.css' }));
      await new Promise((resolve) => (link.onload = resolve));
      await import('sluice-elements/lazy-img');
    },
  },
  /** What any tag pays for an `<img>` in a shadow root, with none of Sluice's own work. */
  'an empty tag': {
    markup: (src, size) => `<empty-img src="${src}" ${size}></empty-img>`,
    imageOf: (element) => element.shadowRoot.firstChild,
    prepare() {
      const observer = new IntersectionObserver((entries) => {
        for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
          target.shadowRoot.firstChild.src ||= target.getAttribute('src');
        }
      });
      class EmptyImg extends HTMLElement {
        connectedCallback() {
          const image = new Image(this.getAttribute('width'), this.getAttribute('height'));
          this.attachShadow({ mode: 'open' }).append(image);
          observer.observe(this);
        }
      }
      customElements.define('empty-img', EmptyImg);
    },
  },
  /** What any tag pays for being around an `<img>`, while doing nothing. */
  'an empty wrapper': {
    markup: (src, size) =>
      `<no-op style="display: contents"><img loading="lazy" src="${src}" ${size}></no-op>`,
    imageOf: (element) => element.firstChild,
    prepare: () => customElements.define('no-op', class extends HTMLElement {}),
  },
  native: {
    markup: (src, size) => `<img loading="lazy" src="${src}" ${size}>`,
    imageOf: plainImage,
    prepare() {},
  },
  lazysizes: {
    markup: (src, size) => `<img class="lazyload" data-src="${src}" ${size}>`,
    imageOf: plainImage,
    async prepare() {
      window.lazySizesConfig = { init: false };
      const { default: lazySizes } = await import('lazysizes');
      return () => lazySizes.init();
    },
  },
  'vanilla-lazyload': {
    markup: (src, size) => `<img class="lazy" data-src="${src}" ${size}>`,
    imageOf: plainImage,
    async prepare() {
      const { default: LazyLoad } = await import('vanilla-lazyload');
      return () => new LazyLoad();
    },
  },
};
