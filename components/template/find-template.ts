import { findById } from '../dom/find-by-id.js';

/**
 * The template with an `id`, in the host's own tree or else the document. Without an id, it is the
 * host's first child template that also matches `filter`.
 */
export function findTemplate(
  host: Element,
  id?: string | null,
  filter = '',
): HTMLTemplateElement | undefined {
  const found = id?.trim() ? findById(host, id) : host.querySelector(`:scope > template${filter}`);
  return found instanceof HTMLTemplateElement ? found : undefined;
}
