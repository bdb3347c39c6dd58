import { findById } from '../find-by-id.js';

/** The template with an `id`, in the host's own tree or else the document; without one, its child. */
export function findTemplate(host: Element, id?: string | null): HTMLTemplateElement | undefined {
  const found = id?.trim() ? findById(host, id) : host.querySelector(':scope > template');
  return found instanceof HTMLTemplateElement ? found : undefined;
}
