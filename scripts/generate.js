// Writes what derives from the elements' JSDoc. With --check, only fails if any of it is stale.
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { format, resolveConfig } from 'prettier';
import { withApiTables } from './generate/api-tables.js';
import { analyze } from './generate/manifest.js';
import { tagTypings } from './generate/tag-typings.js';
import { tagsOf } from './generate/tags-of.js';

const { check } = parseArgs({ options: { check: { type: 'boolean' } } }).values;

function complain(message) {
  console.error(message);
  process.exitCode = 1;
}

async function update(file, text) {
  const fresh = await format(text, { ...(await resolveConfig(file)), filepath: file });
  if (existsSync(file) && (await readFile(file, 'utf8')) === fresh) return;
  if (check) complain(`${file} is stale. Run "npm run generate".`);
  else await writeFile(file, fresh);
}

const manifest = await analyze();
const tags = tagsOf(manifest);
await update('custom-elements.json', JSON.stringify(manifest, null, 2));
await update('components/typings/tags.ts', tagTypings(tags));
for (const tag of tags) {
  const file = `docs/${tag.tagName}.md`;
  const page = existsSync(file) && withApiTables(await readFile(file, 'utf8'), tag);
  if (page) await update(file, page);
  else complain(`${file} needs the lines <!-- api:start --> and <!-- api:end -->.`);
}
