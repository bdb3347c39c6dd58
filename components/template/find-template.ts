/** The template with an `id`, in the host's own tree or else the document; without one, its child. */
export function findTemplate(host: Element, id?: string | null): HTMLTemplateElement | undefined {
  const name = id?.trim().replace(/^#/, '');
  const root = host.getRootNode() as Partial<Document>;
  const found = name
    ? (root.getElementById?.(name) ?? host.ownerDocument.getElementById(name))
    : host.querySelector(':scope > template');
  return found instanceof HTMLTemplateElement ? found : undefined;
}
