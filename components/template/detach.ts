/** `node.remove()`, which on a `<form>` is its control instead if one has `name="remove"`. */
export function detach(node: Node): void {
  node.parentNode?.removeChild(node);
}
