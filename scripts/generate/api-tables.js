import { oneLine } from './tags-of.js';

const API_SECTION = /(?<=<!-- api:start -->)[^]*(?=<!-- api:end -->)/;

const code = (text) => (text ? `\`${text}\`` : '');
const row = (cells) =>
  `| ${cells.map((cell) => oneLine(cell).replaceAll('|', '\\|')).join(' | ')} |`;

/** A titled table with a column for each of `columns` that has anything to show. */
function table(title, entries, columns) {
  if (!entries.length) return '';
  const shown = Object.entries({ ...columns, Description: (entry) => entry.description }).filter(
    ([, cell]) => entries.some(cell),
  );
  return [
    `### ${title}\n`,
    row(shown.map(([heading]) => heading)),
    row(shown.map(() => '---')),
    ...entries.map((entry) => row(shown.map(([, cell]) => cell(entry)))),
  ].join('\n');
}

const name = (entry) => code(entry.name);
const type = (entry) => code(entry.type?.text);
const fallback = (entry) => code(entry.default);
const detail = (event) => code(/^CustomEvent<(.*)>$/s.exec(event.type?.text)?.[1]);

function signature({ name, parameters = [] }) {
  const names = parameters.map(({ name, optional, default: fallback }) =>
    // A destructured parameter shows its own defaults.
    (optional || fallback) && !name.startsWith('{') ? `${name}?` : name,
  );
  return code(`${name}(${names.join(', ')})`);
}

/** A tag's page with fresh tables between its two markers, or `undefined` if it lacks them. */
export function withApiTables(page, tag) {
  if (!API_SECTION.test(page)) return undefined;
  const tables = [
    table('Attributes', tag.attributes, {
      Attribute: name,
      Type: type,
      Default: fallback,
    }),
    table(
      'Properties without an attribute',
      tag.fields.filter(({ attribute }) => !attribute),
      { Property: (field) => name(field) + (field.readonly ? ' (read-only)' : ''), Type: type },
    ),
    table('Methods', tag.methods, { Method: signature }),
    table('Events', tag.events, { Event: name, Detail: detail }),
    table('Slots', tag.slots, { Slot: (slot) => name(slot) || '(default)' }),
    table('Parts', tag.cssParts, { Part: name }),
    table('Custom properties', tag.cssProperties, { Property: name, Default: fallback }),
    table('States', tag.cssStates, { State: (state) => code(`:state(${state.name})`) }),
  ];
  return page.replace(API_SECTION, () => `\n\n${tables.filter(Boolean).join('\n\n')}\n\n`);
}
