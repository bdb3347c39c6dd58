/** Runs Chromium's garbage collector on the command `collect-garbage`. */
export const garbagePlugin = () => ({
  name: 'collect-garbage',
  async executeCommand({ command, session }) {
    if (command !== 'collect-garbage') return undefined;
    const protocol = await session.browser.getPage(session.id).createCDPSession();
    await protocol.send('HeapProfiler.collectGarbage');
    await protocol.detach();
    return true;
  },
});
