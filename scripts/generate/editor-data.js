import { keywordsOf, tagsOf } from './tags-of.js';

const isFlag = ({ type }) => type?.text === 'boolean';
const named = ({ name, description }) => ({ name, description });

/** Completion for HTML files in VS Code. */
export const vsCodeData = (manifest) => ({
  version: 1.1,
  tags: tagsOf(manifest).map(({ tagName, description, attributes }) => ({
    name: tagName,
    description: { kind: 'markdown', value: description },
    attributes: attributes.map((attribute) => ({
      name: attribute.name,
      description: { kind: 'markdown', value: attribute.description },
      // "v" is VS Code's name for an attribute that takes no value.
      valueSet: isFlag(attribute) ? 'v' : undefined,
      values: keywordsOf(attribute)?.map((name) => ({ name })),
    })),
  })),
});

/** Completion in JetBrains editors. */
export const webTypes = (manifest, { name, version }) => ({
  name,
  version,
  'description-markup': 'markdown',
  'js-types-syntax': 'typescript',
  contributions: {
    html: {
      elements: tagsOf(manifest).map((tag) => ({
        name: tag.tagName,
        description: tag.description,
        attributes: tag.attributes.map((attribute) => ({
          ...named(attribute),
          default: attribute.default,
          value: isFlag(attribute)
            ? { kind: 'no-value' }
            : { type: keywordsOf(attribute) ? attribute.type.text : 'string' },
        })),
        slots: tag.slots.map(named),
        js: { properties: tag.fields.map(named), events: tag.events.map(named) },
        css: { properties: tag.cssProperties.map(named), parts: tag.cssParts.map(named) },
      })),
    },
  },
});
