import { fixtureSync } from '@open-wc/testing';
import { Template } from '../../../components/template/template.ts';

/** Compiles markup as a list would. `show` puts an item's row in the page, in place of a spare. */
export function compile(markup, hostAttributes) {
  const host = fixtureSync(`<div lang="en-US"><template>${markup}</template></div>`);
  const warnings = [];
  const warn = (message) => warnings.push(message);
  const template = new Template(host.firstElementChild, host, warn, hostAttributes);
  const show = (item, spare) => {
    const row = template.row(item, spare);
    if (!spare) host.append(row);
    else if (row !== spare) spare.replaceWith(row);
    return row;
  };
  return { host, template, warnings, show };
}

/** The attribute that one binding gives for an item. */
export const attribute = (tag, name, binding, item) =>
  compile(`<${tag} data-attr-${name}="${binding}"></${tag}>`).template.row(item).getAttribute(name);
