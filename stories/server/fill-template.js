const SECTION_OR_VALUE = /\{\{#(\w+)\}\}(.*?)\{\{\/\1\}\}|\{\{(\w+)\}\}/gs;

/**
 * Fills a template that is written in a small part of Mustache's syntax.
 *
 * - `{{name}}` is a value, as text.
 * - `{{#name}}…{{/name}}` repeats for each item of an array, or shows once if a value is truthy.
 *
 * @param {string} template
 * @param {Record<string, unknown>} values
 * @returns {string}
 */
export function fillTemplate(template, values) {
  return template.replace(SECTION_OR_VALUE, (_, section, content, name) => {
    if (name) return escapeHtml(String(values[name] ?? ''));
    const items = [values[section]].flat().filter(Boolean);
    const scopes = items.map((item) => ({ ...values, ...(typeof item === 'object' && item) }));
    return scopes.map((scope) => fillTemplate(content, scope)).join('');
  });
}

/** @param {string} text */
function escapeHtml(text) {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
