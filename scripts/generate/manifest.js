import { readdir, readFile } from 'node:fs/promises';
import { posix, sep } from 'node:path';
import { create, ts } from '@custom-elements-manifest/analyzer';

const isApi = (member) =>
  (member.privacy ?? 'public') === 'public' && !member.static && !member.name.startsWith('#');

/** The analyzer also lists undocumented overrides, and guesses at events from the code. */
const isDocumented = ({ description }) => Boolean(description);

/** Base classes are private to the package, so what a tag inherits counts as its own. */
const own = (entry) => ({ ...entry, inheritedFrom: undefined });

const bare = (name) => name.replaceAll('-', '').toLowerCase();

/** Keeps what users of the tag can rely on, and ties each attribute to its property. */
function publicPart(declaration) {
  const members = (declaration.members ?? []).filter(isApi).map(own);
  const attributes = (declaration.attributes ?? []).map(own);
  for (const attribute of attributes) {
    const field = members.find(
      ({ kind, name, readonly }) =>
        kind === 'field' && !readonly && bare(name) === bare(attribute.name),
    );
    if (!field) continue;
    attribute.fieldName = field.name;
    field.attribute = attribute.name;
    field.description ??= attribute.description;
  }
  const events = (declaration.events ?? []).filter(isDocumented).map(own);
  const superclass = { name: 'ReactiveElement', package: '@lit/reactive-element' };
  return { ...declaration, members: members.filter(isDocumented), attributes, events, superclass };
}

/** The two modules of the built package that hold a tag: its class, and its registration. */
function modulesOf(declaration, source) {
  const path = `dist/${source.replace(/\.ts$/, '.js')}`;
  const reference = { name: declaration.name, module: path };
  return [
    {
      kind: 'javascript-module',
      path,
      declarations: [publicPart(declaration)],
      exports: [{ kind: 'js', name: declaration.name, declaration: reference }],
    },
    {
      kind: 'javascript-module',
      path: `${posix.dirname(path)}/index.js`,
      exports: [
        { kind: 'custom-element-definition', name: declaration.tagName, declaration: reference },
      ],
    },
  ];
}

/** The custom elements manifest of the classes in components/ that have a `@tag`. */
export async function analyze() {
  const files = (await readdir('components', { recursive: true }))
    .filter((file) => file.endsWith('.ts'))
    .map((file) => `components/${file.replaceAll(sep, '/')}`)
    .sort();
  const sources = await Promise.all(
    files.map(async (file) =>
      ts.createSourceFile(file, await readFile(file, 'utf8'), ts.ScriptTarget.Latest, true),
    ),
  );
  const { schemaVersion, modules } = create({ modules: sources });
  return {
    schemaVersion,
    modules: modules.flatMap(({ path, declarations }) =>
      declarations.filter(({ tagName }) => tagName).flatMap((tag) => modulesOf(tag, path)),
    ),
  };
}
