// Runs before the page does. Times are from the start of the navigation.
import { onCLS, onLCP } from 'web-vitals';

/** How long to go on watching for a shift or a larger paint after the first screen, in ms. */
const AFTERMATH = 1000;

const vitals = { cls: 0 };
onLCP(({ value }) => (vitals.lcp = value), { reportAllChanges: true });
onCLS(({ value }) => (vitals.cls = value), { reportAllChanges: true });

/** When each of the first images was complete, by its place in the page. */
const completed = [];
let wanted = Infinity;

function isComplete(element) {
  const image = element?.shadowRoot?.querySelector('img') ?? element?.firstChild ?? element;
  return image?.complete && image.naturalWidth > 0;
}

const watching = (async () => {
  while (completed.length < wanted) {
    await new Promise(requestAnimationFrame);
    const images = document.querySelector('main')?.children ?? [];
    while (isComplete(images[completed.length])) completed.push(performance.now());
  }
})();

/** Gives the time of the frame that had the first `count` images, the LCP and the layout shift. */
export async function firstScreen(count) {
  wanted = count;
  await watching;
  await new Promise((resolve) => setTimeout(resolve, AFTERMATH));
  return { first: completed[count - 1], ...vitals };
}
