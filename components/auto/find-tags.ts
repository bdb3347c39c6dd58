import { firstScreenLoaded } from './first-screen.js';
import { loadTag } from './load-tag.js';
import { tags } from './tag-table.js';

/** A list is sure to show these, so their tags can load while its first page does. */
const ROW_TEMPLATE = 'infinite-list > template';

const observer = new MutationObserver((records) => {
  for (const { addedNodes } of records)
    for (const node of addedNodes) if (node instanceof Element) search(node);
});

/** The names of other libraries' elements that were found before they were defined. */
const awaited = new Set<string>();
let firstScreen: Promise<unknown> | undefined;

/** Loads the tags in `root`, now and later. Pages call it for a shadow root that we cannot find. */
export function observe(root: Document | ShadowRoot): void {
  observer.observe(root, { childList: true, subtree: true });
  search(root);
}

function search(root: ParentNode): void {
  if (root instanceof Element) visit(root);
  root.querySelectorAll('*').forEach(visit);
}

function visit(element: Element): void {
  // A form cannot have a shadow root, and its fields may hide its properties, such as `localName`.
  if (element instanceof HTMLFormElement) return;
  const name = element.localName;
  if (name === 'lazy-img' && element.querySelector('img')) loadAfterFirstScreen(name);
  else if (name.includes('-') && name in tags) loadTag(name);
  else if (element.shadowRoot) observe(element.shadowRoot);
  else if (name.includes('-')) searchOnceDefined(name);
  else if (name === 'template' && element.matches(ROW_TEMPLATE))
    search((element as HTMLTemplateElement).content);
}

function loadAfterFirstScreen(name: string): void {
  if (!customElements.get(name))
    void (firstScreen ??= firstScreenLoaded()).then(() => loadTag(name));
}

/** An element usually gets its shadow root when it is upgraded, which no observer reports. */
function searchOnceDefined(name: string): void {
  if (awaited.has(name) || customElements.get(name)) return;
  awaited.add(name);
  customElements.whenDefined(name).then(
    () => search(document),
    // SVG and MathML have names with a hyphen, such as `font-face`, that can never be defined.
    () => {},
  );
}
