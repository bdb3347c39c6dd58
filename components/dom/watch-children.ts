import type { ReactiveElement } from '@lit/reactive-element';

/** One for the page. It holds its targets weakly, so there is nothing to release. */
let observer: MutationObserver | undefined;
const hosts = new WeakSet<Node>();

/** Updates `host` when its children, or their attributes, change or arrive from the parser. */
export function watchChildren(host: ReactiveElement): void {
  hosts.add(host);
  observer ??= new MutationObserver((records) => {
    for (const { target, type } of records) {
      const parent = type === 'childList' ? target : target.parentNode;
      if (parent && hosts.has(parent)) (parent as ReactiveElement).requestUpdate();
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
