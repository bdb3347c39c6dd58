import { invalid } from '../../core/options/invalid.js';
import { pathReader } from '../../core/paging/read-path.js';

/** Matches an empty binding, or the syntax of an expression or of another template language. */
const NOT_A_PATH = /[{}()!=<>+*&|?'"]|^\s*$/;

/** Formats one value of a pattern, given the text `before` it. `undefined` rejects the pattern. */
export type Fill = (value: unknown, before: string) => string | undefined;

export function compilePath(path: string): (item: unknown) => unknown {
  const bare = path.trim().replace(/^\{\{?([^{}]*)\}?\}$/, '$1');
  if (NOT_A_PATH.test(bare)) throw invalid('A binding', 'a path such as author.name', path);
  return pathReader(bare);
}

/** Whether a binding is text around `{paths}`, rather than one path. */
export function isPattern(binding: string): boolean {
  return binding.includes('{') && !/^\s*\{\{?[^{}]*\}?\}\s*$/.test(binding);
}

/** Compiles text such as `/users/{id}`. */
export function compilePattern(pattern: string, fill: Fill): (item: unknown) => string | undefined {
  const [start = '', ...rest] = pattern.split(/\{(\{[^{}]*\}|[^{}]*)\}/);
  const parts = rest.flatMap((path, index) =>
    index % 2 ? [] : { read: compilePath(path), after: rest[index + 1] },
  );
  return (item) => {
    let text = start;
    for (const { read, after } of parts) {
      const filled = fill(read(item), text);
      if (filled === undefined) return undefined;
      text += filled + after;
    }
    return text;
  };
}
