import { css } from '@lit/reactive-element';
import { arrivalStyles, flingStyles, holdInFlings } from './hold.js';

/** The wrapper has no box, so the image is laid out by the wrapper's parent. */
const wrapperStyles = css`
  :where(lazy-img:not([hidden]):has(> img:not([slot]), > :not([slot], noscript) img)) {
    display: contents;
  }
  lazy-img:not(:state(error)) > [slot='error'] {
    display: none;
  }
`;

const prepared = new WeakSet<Node>();

/**
 * Adds the wrapper's rules to the document or shadow root that it is in. A shadow root of its own
 * could not style the `<img>` in a `<picture>`, and would cost more than all the rest.
 */
export function adoptPageStyles(host: Element): void {
  const root = host.getRootNode() as Document | ShadowRoot;
  // A constructed sheet belongs to the document that made it.
  if (prepared.has(root) || !host.isConnected || host.ownerDocument !== document) return;
  const sheets = [wrapperStyles, arrivalStyles, flingStyles].map(({ styleSheet }) => styleSheet);
  if (!sheets.every((sheet) => !!sheet)) return;
  prepared.add(root);
  root.adoptedStyleSheets = [...sheets, ...root.adoptedStyleSheets];
  // Scroll events do not leave a shadow root.
  holdInFlings(root);
  holdInFlings(document);
}
