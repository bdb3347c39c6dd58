/** The runner's half of test/support/ime.js: Chromium's own input method, through its protocol. */
export const imePlugin = () => ({
  name: 'ime',
  async executeCommand({ command, payload, session }) {
    if (command !== 'ime') return undefined;
    const { compose, commit, key } = payload;
    const protocol = await session.browser.getPage(session.id).createCDPSession();
    try {
      // A key that the input method takes reaches the page with this code, and types nothing.
      if (key)
        await protocol.send('Input.dispatchKeyEvent', {
          type: 'rawKeyDown',
          key,
          windowsVirtualKeyCode: 229,
        });
      if (commit) await protocol.send('Input.insertText', { text: commit });
      else {
        const caret = { selectionStart: compose.length, selectionEnd: compose.length };
        await protocol.send('Input.imeSetComposition', { text: compose, ...caret });
      }
    } finally {
      await protocol.detach();
    }
    return true;
  },
});
