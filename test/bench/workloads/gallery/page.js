import { LOADERS } from './loaders.js';

const GAP = 4;
/** A new renderer process is busy with itself for about this long, in ms. */
const WARM_UP = 500;

let loader, start, markup, gallery, columns, rowHeight;

const nextFrame = () => new Promise(requestAnimationFrame);

function visibleImages() {
  const first = Math.floor((scrollY + GAP) / rowHeight) * columns;
  const end = Math.ceil((scrollY + innerHeight) / rowHeight) * columns;
  return Array.from({ length: end - first }, (_, at) => loader.imageOf(gallery[first + at]));
}

const countUnloaded = () =>
  visibleImages().filter((image) => !image.complete || !image.naturalWidth).length;

async function timeUntilLoaded(since) {
  while (countUnloaded()) await new Promise((resolve) => setTimeout(resolve, 4));
  return performance.now() - since;
}

/** Scrolls on every frame for `duration` ms, by a function of the fraction of it that has passed. */
async function scrollFor(duration, distanceAt, onFrame) {
  const from = scrollY;
  const begun = await nextFrame();
  for (let progress = 0; progress < 1;) {
    progress = Math.min(1, ((await nextFrame()) - begun) / duration);
    scrollTo(0, from + distanceAt(progress));
    onFrame?.();
  }
}

/** Prepares a gallery that shows `across` by `across` images at a time. */
export async function setUp(name, count, across) {
  loader = LOADERS[name];
  start = await loader.prepare();
  columns = across;
  rowHeight = Math.floor(innerHeight / across);
  const size = `width="${Math.floor(innerWidth / across) - 2 * GAP}" height="${rowHeight - GAP}"`;
  // The files have another shape than their boxes, and <lazy-img src> would take it.
  document.head.insertAdjacentHTML(
    'beforeend',
    `<style>lazy-img { height: ${rowHeight - GAP}px }</style>`,
  );
  const images = Array.from({ length: count }, (_, at) =>
    loader.markup(`/images/${at}`, `${size} alt=""`),
  );
  const style = `display: grid; grid: auto-flow ${rowHeight}px / repeat(${across}, 1fr)`;
  markup = `<main style="${style}; place-items: start">${images.join('')}</main>`;
  await rest(WARM_UP);
}

export async function show() {
  const begun = performance.now();
  document.body.innerHTML = markup;
  gallery = document.querySelector('main').children;
  start?.();
  return { time: await timeUntilLoaded(begun) };
}

export const rest = (duration) => new Promise((resolve) => setTimeout(resolve, duration));

/** Flings to a whole row, stopping dead or slowing down, and times the images from the stop. */
export async function fling(distance, duration, slowing) {
  const rounded = Math.round(distance / rowHeight) * rowHeight;
  await scrollFor(duration, (progress) => rounded * (slowing ? 1 - (1 - progress) ** 2 : progress));
  return timeUntilLoaded(performance.now());
}

/** Scrolls steadily, and gives the percentage of visible images that were not there. */
export async function read(pixelsPerSecond, duration) {
  let seen = 0;
  let unloaded = 0;
  const distance = (pixelsPerSecond * duration) / 1000;
  await scrollFor(
    duration,
    (progress) => distance * progress,
    () => {
      seen += visibleImages().length;
      unloaded += countUnloaded();
    },
  );
  return (100 * unloaded) / seen;
}

export async function scrollFrames(frames, step) {
  for (let frame = 0; frame < frames; frame++) {
    await nextFrame();
    scrollBy(0, step);
  }
}
