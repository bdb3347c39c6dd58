import type { ReactiveElement } from '@lit/reactive-element';

/** One for the page. It holds its targets weakly, so there is nothing to release. */
let observer: MutationObserver | undefined;
/** Each watched element, and whether it follows all its descendants. */
const hosts = new WeakMap<Node, boolean>();

/**
 * Updates `host` when its children, or their attributes, change or arrive from the parser. With
 * `deep`, it does so for any descendant.
 */
export function watchChildren(host: ReactiveElement, { deep = false } = {}): void {
  hosts.set(host, deep);
  observer ??= new MutationObserver((records) => {
    for (const { target, type } of records) {
      const parent = type === 'childList' ? target : target.parentNode;
      for (let node = parent; node; node = node.parentNode) {
        const isWatched = node === parent ? hosts.has(node) : hosts.get(node);
        if (isWatched) (node as ReactiveElement).requestUpdate();
      }
    }
  });
  observer.observe(host, { childList: true, attributes: true, subtree: true });
}

export function childrenOf<Tag extends keyof HTMLElementTagNameMap>(
  host: Element,
  tag: Tag,
): HTMLElementTagNameMap[Tag][] {
  if (!host.firstElementChild) return [];
  const children = [...host.children].filter(({ localName }) => localName === tag);
  return children as HTMLElementTagNameMap[Tag][];
}
