import { LOADERS } from '../gallery/loaders.js';

const STYLESHEET = '<link rel="stylesheet" href="/sluice/sluice.css">';
const AUTO = '<script type="module" src="/sluice/auto.js"></script>';
const WRAPPED = LOADERS['Sluice, wrapped'].markup;

/** What each contender puts in the `<head>`, and its markup for one image. */
const setUps = (files) => ({
  'Sluice, CSS inline': {
    head: `<style>${files['/sluice/sluice.css']}</style>${AUTO}`,
    image: WRAPPED,
  },
  'Sluice, CSS linked': { head: STYLESHEET + AUTO, image: WRAPPED },
  'wrapped, no sluice.css': { head: AUTO, image: WRAPPED },
  '<lazy-img src>': { head: STYLESHEET + AUTO, image: LOADERS.Sluice.markup },
  native: { head: '', image: LOADERS.native.markup },
  lazysizes: {
    head: '<script async src="/lazysizes.js"></script>',
    image: LOADERS.lazysizes.markup,
  },
  'vanilla-lazyload': {
    head: '<script defer src="/vanilla-lazyload.js" onload="new LazyLoad()"></script>',
    image: LOADERS['vanilla-lazyload'].markup,
  },
});

/** A page of images as a server sends it. A `hero` is an ordinary first image that is not lazy. */
export function renderPage(name, { count, columns, rows, hero }, viewport, files) {
  const { head, image } = setUps(files)[name];
  const size = `width="${viewport.width / columns}" height="${viewport.height / rows}" alt=""`;
  const images = Array.from({ length: count }, (_, at) => image(`/images/${at}`, size));
  if (hero) images[0] = `<img src="/images/0" fetchpriority="high" ${size}>`;
  return `<!doctype html><meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <style>
      body { margin: 0 }
      main { display: grid; grid-template-columns: repeat(${columns}, 1fr) }
      /* The files have another shape than their boxes, and <lazy-img src> would take it. */
      lazy-img { height: ${viewport.height / rows}px }
    </style>
    ${head}<main>${images.join('')}</main>`;
}
