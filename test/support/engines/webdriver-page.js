/** WebDriver names the keys that type nothing by private-use code points. */
const KEYS = {
  Backspace: '\uE003',
  Tab: '\uE004',
  Enter: '\uE006',
  Shift: '\uE008',
  Control: '\uE009',
  Alt: '\uE00A',
  Escape: '\uE00C',
  Space: ' ',
  PageUp: '\uE00E',
  PageDown: '\uE00F',
  End: '\uE010',
  Home: '\uE011',
  ArrowLeft: '\uE012',
  ArrowUp: '\uE013',
  ArrowRight: '\uE014',
  ArrowDown: '\uE015',
  Delete: '\uE017',
  Meta: '\uE03D',
};
const BUTTONS = { left: 0, middle: 1, right: 2 };
/** One or two are usual; more are taken on a busy machine. */
const RESIZE_TRIES = 20;

const key = (type, name) => ({ type, value: KEYS[name] ?? name });
const press = (name) => [key('keyDown', name), key('keyUp', name)];
const button = (type, { button = 'left' } = {}) => ({ type, button: BUTTONS[button] });
const move = (x, y) => ({ type: 'pointerMove', x, y, duration: 0 });

async function send(method, url, body) {
  const response = await fetch(url, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`WebDriver: ${value.error}. ${value.message}`);
  return value;
}

/** The part of Puppeteer's `Page` that the runner's commands use, over a WebDriver session. */
export class WebDriverPage {
  #session;
  #pointer = { x: 0, y: 0 };

  static async open(driverUrl) {
    const page = new WebDriverPage();
    const { sessionId } = await send('POST', `${driverUrl}/session`, { capabilities: {} });
    page.#session = `${driverUrl}/session/${sessionId}`;
    return page;
  }

  keyboard = {
    type: (text) => this.#act('key', [...text].flatMap(press)),
    press: (name) => this.#act('key', press(name)),
    down: (name) => this.#act('key', [key('keyDown', name)]),
    up: (name) => this.#act('key', [key('keyUp', name)]),
  };

  mouse = {
    move: (x, y) => this.#act('pointer', [move(x, y)]),
    down: (options) => this.#act('pointer', [button('pointerDown', options)]),
    up: (options) => this.#act('pointer', [button('pointerUp', options)]),
    click: (x, y, options) =>
      this.#act('pointer', [
        move(x, y),
        button('pointerDown', options),
        button('pointerUp', options),
      ]),
    wheel: ({ deltaX = 0, deltaY = 0 }) =>
      this.#act('wheel', [{ type: 'scroll', ...this.#pointer, deltaX, deltaY }]),
    reset: () => send('DELETE', `${this.#session}/actions`),
  };

  goto(url) {
    return this.#post('url', { url });
  }

  url() {
    return send('GET', `${this.#session}/url`);
  }

  /** WebDriver sizes the window, frame and toolbar included, and the page follows a little later. */
  async setViewport({ width, height }) {
    for (let tries = 0; tries < RESIZE_TRIES; tries++) {
      const [innerWidth, innerHeight] = await this.#post('execute/async', {
        script: 'requestAnimationFrame(() => arguments[0]([innerWidth, innerHeight]))',
        args: [],
      });
      if (innerWidth === width && innerHeight === height) return;
      const outer = await send('GET', `${this.#session}/window/rect`);
      await this.#post('window/rect', {
        width: outer.width + width - innerWidth,
        height: outer.height + height - innerHeight,
      });
    }
    throw new Error(`The window cannot be given a viewport of ${width} by ${height}.`);
  }

  close() {
    return send('DELETE', this.#session);
  }

  #act(type, actions) {
    const { x, y } = actions.findLast((action) => 'x' in action) ?? this.#pointer;
    this.#pointer = { x, y };
    return this.#post('actions', { actions: [{ type, id: type, actions }] });
  }

  #post(command, body) {
    return send('POST', `${this.#session}/${command}`, body);
  }
}
