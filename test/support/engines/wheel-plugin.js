/** The runner's half of `sendWheel`. */
export const wheelPlugin = () => ({
  name: 'send-wheel',
  async executeCommand({ command, payload, session }) {
    if (command !== 'send-wheel') return undefined;
    const { position, ...deltas } = payload;
    const { mouse } = session.browser.getPage(session.id);
    await mouse.move(...position);
    await mouse.wheel(deltas);
    return true;
  },
});
