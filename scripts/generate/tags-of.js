const LISTS = ['slots', 'cssParts', 'cssProperties', 'cssStates'];

/** The elements in a manifest, each with every list present and its members sorted by kind. */
export function tagsOf(manifest) {
  return manifest.modules.flatMap(({ path, declarations = [] }) =>
    declarations.map((tag) => ({
      ...Object.fromEntries(LISTS.map((list) => [list, []])),
      ...tag,
      path,
      fields: tag.members.filter(({ kind }) => kind === 'field'),
      methods: tag.members.filter(({ kind }) => kind === 'method'),
    })),
  );
}

export const oneLine = (text = '') => text.replace(/\s+/g, ' ').trim();

/** The words that an attribute accepts, where its type is a union of them. */
export function keywordsOf({ type }) {
  const options = type?.text.split('|').map((option) => /^\s*['"](.*)['"]\s*$/.exec(option)?.[1]);
  return options?.includes(undefined) ? undefined : options;
}
