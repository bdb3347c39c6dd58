/** Puts values into a text: `fill('{count} ms', { count: '5' })` gives `5 ms`. */
export function fill(text: string, values: Record<string, string>): string {
  return text.replace(/\{(\w+)\}/g, (placeholder, name: string) => values[name] ?? placeholder);
}
