import { executeServerCommand } from '@web/test-runner-commands';

/** Shows `text` as the input method's unfinished composition. Empty text abandons it. */
export function compose(text) {
  return executeServerCommand('ime', { compose: text, key: 'Process' });
}

/** Ends the composition with `text`, chosen by pressing `key`. */
export function commit(text, key = ' ') {
  return executeServerCommand('ime', { commit: text, key });
}
