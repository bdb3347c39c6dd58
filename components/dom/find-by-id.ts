/** The element with an id, written with or without `#`: in the host's own tree, or else the page. */
export function findById(host: Element, written: string): Element | null {
  const id = written.trim().replace(/^#/, '');
  const root = host.getRootNode() as Partial<Document>;
  return root.getElementById?.(id) ?? host.ownerDocument.getElementById(id);
}
