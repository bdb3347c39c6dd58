import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { findPort } from '../../../stories/server/listen.js';
import { WebDriverPage } from './webdriver-page.js';

const POLL_MS = 50;

/** Where GTK finds gtk-3.0/settings.ini, followed by the system's own settings. */
const XDG_CONFIG_DIRS = `${import.meta.dirname}:/etc/xdg`;

/** Runs the tests in WebKitGTK, through its WebDriver server, on a virtual display. */
export class WebKitLauncher {
  name = 'WebKit';
  /** The runner's commands send keys and clicks to `getPage()` of a launcher of this type. */
  type = 'puppeteer';
  concurrency = 1;
  #programs = [];
  #page;
  #session;

  async initialize() {
    const display = await this.#start(
      'Xvfb',
      ['-displayfd', '1', '-screen', '0', '2560x1600x24', '-nolisten', 'tcp'],
      { stdio: ['ignore', 'pipe', 'ignore'] },
    );
    const [number] = await once(display.stdout, 'data');
    const onDisplay = {
      stdio: 'ignore',
      env: { ...process.env, DISPLAY: `:${parseInt(number)}`, GDK_BACKEND: 'x11', XDG_CONFIG_DIRS },
    };
    // Without a window manager the page never has the focus.
    await this.#start('openbox', ['--sm-disable'], onDisplay);
    const port = await findPort();
    const driver = await this.#start(
      'WebKitWebDriver',
      ['--host=127.0.0.1', `--port=${port}`],
      onDisplay,
    );
    const url = `http://127.0.0.1:${port}`;
    // The driver says nothing once it listens.
    while (!(await fetch(`${url}/status`).catch(() => false))) {
      if (driver.exitCode !== null) throw new Error('WebKitWebDriver ended before it listened.');
      await setTimeout(POLL_MS);
    }
    this.#page = await WebDriverPage.open(url);
  }

  async startSession(id, url) {
    this.#session = id;
    await this.#page.setViewport({ width: 800, height: 600 });
    await this.#page.goto(url);
  }

  async stopSession() {
    this.#session = undefined;
    await this.#page.goto('about:blank');
    return {};
  }

  isActive(id) {
    return id === this.#session;
  }

  getPage() {
    return this.#page;
  }

  getBrowserUrl() {
    return this.#page.url();
  }

  async stop() {
    try {
      await this.#page?.close();
    } finally {
      for (const program of this.#programs) program.kill();
    }
  }

  async #start(command, args, options) {
    const program = spawn(command, args, options);
    await once(program, 'spawn').catch((cause) => {
      throw new Error(
        `${command} is missing. On Debian, install webkit2gtk-driver, xvfb and openbox.`,
        {
          cause,
        },
      );
    });
    this.#programs.unshift(program);
    process.once('exit', () => program.kill());
    return program;
  }
}
