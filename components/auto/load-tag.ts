import { define } from '../base/define.js';
import { files, tags, type TagCode } from './tag-table.js';

type TagModule = Record<string, CustomElementConstructor>;

/** Milliseconds before each further attempt at a tag whose code did not arrive. */
const RETRY_DELAYS = [1000, 3000, 9000, 27_000];

/** The tags that are on their way. No promise rejects. */
const loading = new Map<string, Promise<void>>();

/** Loads a tag's code and registers it, unless that is done or under way. */
export function loadTag(name: string): void {
  if (loading.has(name) || customElements.get(name)) return;
  const loaded = register(name, tags[name]!)
    .catch((error) => console.warn(`<${name}>: its code could not be loaded.`, error))
    .finally(() => loading.delete(name));
  loading.set(name, loaded);
}

async function register(name: string, { className, chunks, isRule }: TagCode): Promise<void> {
  const module = await importWithRetries(chunks);
  if (!isRule) await Promise.all(pendingRules());
  define(name, module[className]!);
}

/** A tag may send a request as soon as it is registered, so the page's rules have to come first. */
function pendingRules(): Promise<void>[] {
  return [...loading].filter(([name]) => tags[name]!.isRule).map(([, loaded]) => loaded);
}

async function importWithRetries(chunks: number[]): Promise<TagModule> {
  for (const delay of RETRY_DELAYS) {
    try {
      return await importTogether(chunks);
    } catch {
      await new Promise((resolve) => setTimeout(resolve, delay));
    }
  }
  return importTogether(chunks);
}

/**
 * Asks for all the chunks at once, since the browser would find them one round trip after another.
 * Unlike a `<link rel="modulepreload">`, `import()` inherits the CSP nonce of the page's script tag.
 */
async function importTogether(chunks: number[]): Promise<TagModule> {
  const imports = chunks.map(
    (index) => import(/* @vite-ignore */ files[index]!) as Promise<TagModule>,
  );
  return (await Promise.all(imports))[0]!;
}
