import { readdir, readFile } from 'node:fs/promises';
import { parse } from 'parse5';
import Prism from 'prismjs';

/**
 * @typedef {object} Story
 * @property {string} name Its file's name, without `.html`.
 * @property {string} title
 * @property {string} description
 * @property {boolean} needsApi
 * @property {string[]} tags The library's tags that it names, in order.
 * @property {string} source Its file, as HTML with Prism's classes.
 */

const FOLDER = new URL('..', import.meta.url);

/** Each element is a folder named for its tag. */
const TAGS = (await readdir(new URL('../components', FOLDER))).filter((name) =>
  /^\w+-\w+$/.test(name),
);

/** Looked for in the text, since a story may create its elements by script. */
const TAG_NAME = new RegExp(TAGS.join('|'), 'g');

/** @returns {Promise<Story[]>} Every page in stories/ but the gallery, by title. */
export async function listStories() {
  const files = (await readdir(FOLDER)).filter((file) => /(?<!^index)\.html$/.test(file));
  const stories = await Promise.all(files.map(readStory));
  return stories.sort((one, other) => one.title.localeCompare(other.title, 'en'));
}

/** Serves the gallery its list of stories, read afresh each time. */
export async function storyIndex(context, next) {
  if (context.path !== '/stories/stories.json') return next();
  context.body = { hasApi: true, stories: await listStories() };
}

/** @param {string} file */
async function readStory(file) {
  const name = file.slice(0, -'.html'.length);
  const text = await readFile(new URL(file, FOLDER), 'utf8');
  const nodes = [...descendants(parse(text))];
  const attribute = (node, wanted) => node?.attrs?.find(({ name }) => name === wanted)?.value;
  const meta = (wanted) => {
    const node = nodes.find(
      (node) => node.tagName === 'meta' && attribute(node, 'name') === wanted,
    );
    return attribute(node, 'content') ?? '';
  };
  return {
    name,
    title: nodes.find(({ tagName }) => tagName === 'title')?.childNodes[0]?.value.trim() ?? name,
    description: meta('description'),
    needsApi: meta('story-needs') === 'api',
    tags: [...new Set(text.match(TAG_NAME))],
    source: Prism.highlight(text, Prism.languages.markup, 'markup'),
  };
}

function* descendants(node) {
  yield node;
  for (const child of (node.content ?? node).childNodes ?? []) yield* descendants(child);
}
