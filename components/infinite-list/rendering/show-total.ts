import { languageOf } from '../../dom/language.js';
import { compileFormat, toText } from '../../template/format.js';

/** Writes a list's total into each `<output for>` that names it, in the output's `data-format`. */
export function showTotal(
  list: Element,
  total: number | undefined,
  warn: (message: string) => void,
): void {
  const root = list.getRootNode() as ParentNode;
  for (const output of root.querySelectorAll(`output[for~="${CSS.escape(list.id)}"]`)) {
    const format = output.getAttribute('data-format');
    let text = toText(total);
    try {
      if (format) text = compileFormat(format, () => languageOf(output))(total);
    } catch (error) {
      warn((error as Error).message);
    }
    // Not `value`, which a reset of the output's form would empty.
    if (output.textContent !== text) output.textContent = text;
  }
}
