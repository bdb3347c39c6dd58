import { keywordsOf, oneLine } from './tags-of.js';

const member = (name, type, description) =>
  `/** ${oneLine(description).replaceAll('*/', '*\\/')} */\n'${name}'?: ${type};`;

/** What a template may write for an attribute, where a number is as often written as text. */
function attributeType(attribute) {
  if (attribute.type?.text === 'boolean') return "boolean | ''";
  return keywordsOf(attribute) ? attribute.type.text : 'string | number';
}

function describe({ name: className, tagName, attributes, fields, events }) {
  const settings = new Map(
    attributes.map((attribute) => [
      attribute.name,
      member(attribute.name, attributeType(attribute), attribute.description),
    ]),
  );
  for (const { name, description } of fields.filter(({ readonly }) => !readonly)) {
    const attribute = attributes.find(({ fieldName }) => fieldName === name);
    const type = `${className}['${name}']${attribute ? ` | ${attributeType(attribute)}` : ''}`;
    settings.set(name, member(name, type, (attribute ?? { description }).description));
  }
  return `'${tagName}': {
    element: ${className};
    settings: {\n${[...settings.values()].join('\n')}};
    events: ${events.map(({ name }) => `'${name}'`).join(' | ') || 'never'};
  };`;
}

/** The source of the table from which the JSX and Vue typings derive. */
export function tagTypings(tags) {
  const imports = tags.map(
    ({ name, path }) => `import type { ${name} } from '${path.replace('dist/components', '..')}';`,
  );
  return `// Written by \`npm run generate\` from the elements' JSDoc.
${imports.join('\n')}

/** For each tag: its class, the attributes and properties that a template sets, and its events. */
export interface Tags {
${tags.map(describe).join('\n')}
}`;
}
