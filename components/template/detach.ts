/** Like `node.remove()`, which fails on a `<form>` that has a control with `name="remove"`. */
export function detach(node: Node): void {
  node.parentNode?.removeChild(node);
}
