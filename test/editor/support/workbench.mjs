// The packaged extension, installed in a real workbench that Playwright drives.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packageExtension } from '../../../scripts/package.mjs';
import { openBrowser } from './browser.mjs';
import { startCodeServer } from './code-server.mjs';
import { eventually } from './eventually.mjs';
import { ROOT } from './programs.mjs';
import { scratchFolder } from './scratch.mjs';

export { eventually };

export const THEMES = {
  light: { id: 'Default Light Modern', label: 'Light Modern', className: 'vs' },
  dark: { id: 'Default Dark Modern', label: 'Dark Modern', className: 'vs-dark' },
  'high-contrast': { id: 'Default High Contrast', label: 'Dark High Contrast', className: 'hc-black' },
  'high-contrast-light': { id: 'Default High Contrast Light', label: 'Light High Contrast', className: 'hc-light' },
};

export const HINT = '.view-line span[class*="dyn-rule-"]';

let packaged;

async function packageInScratch() {
  const packagePath = join(scratchFolder(), 'extension.vsix');
  await packageExtension(packagePath);
  return packagePath;
}

export class Workbench {
  /** The Playwright page, once started. */
  page;
  folder = scratchFolder();
  #closers = [];

  /** The workspace holds a copy of examples/ if `examples` is set, then `files` (name to text). `open` names one. */
  async start({
    files = {},
    examples = false,
    open,
    settings,
    trusted,
    theme = process.env.CHATMD_THEME ?? 'light',
    ...page
  }) {
    if (examples) cpSync(join(ROOT, 'examples'), this.folder, { recursive: true });
    for (const [name, text] of Object.entries(files)) this.write(name, text);
    const server = await startCodeServer({
      vsix: await (packaged ??= packageInScratch()),
      settings: { 'workbench.colorTheme': THEMES[theme].id, ...settings },
      trusted,
    });
    this.#closers.push(server.stop);
    const browser = await openBrowser({ permissions: ['clipboard-read', 'clipboard-write'], ...page });
    this.#closers.unshift(browser.close);
    this.page = browser.page;
    await this.page.goto(server.address(this.folder, open ? { openFile: join(this.folder, open) } : {}));
    await this.page
      .locator(open ? '.monaco-editor .view-line' : '.monaco-workbench .statusbar')
      .first()
      .waitFor();
    return this;
  }

  async stop() {
    for (const close of this.#closers.splice(0)) await close();
  }

  read(name) {
    return readFileSync(join(this.folder, name), 'utf8');
  }

  write(name, text) {
    mkdirSync(dirname(join(this.folder, name)), { recursive: true });
    writeFileSync(join(this.folder, name), text);
  }

  /** Runs a command by its title in the palette. */
  async command(title) {
    await this.#quickOpen(`>${title}`, title);
  }

  /** Chooses a row of the open quick pick. */
  async pick(text) {
    await this.page.locator('.quick-input-list .monaco-list-row', { hasText: text }).first().click({ timeout: 20_000 });
  }

  /** Opens a file of the workspace in the active group. */
  async open(name) {
    const label = name.split('/').at(-1);
    await this.#quickOpen(join(this.folder, name), label);
    await this.page.locator(`.editor-group-container.active .monaco-editor[data-uri$="${encodeURI(label)}"]`).waitFor();
  }

  async compareRuns(old, next) {
    await this.command('Chat Markdown: Compare Two Runs');
    for (const [index, name] of [old, next].entries()) {
      await this.page.locator('.quick-input-title', { hasText: `${index + 1}/2` }).waitFor();
      await this.pick(name);
    }
  }

  /** Puts the cursor at a 1-based position in the active editor. */
  async goTo(line, column = 1) {
    await this.#quickOpen(`:${line}:${column}`, String(line));
  }

  async save() {
    await this.page.keyboard.press('Control+S');
    await this.page.locator('.editor-group-container.active .tab.active.dirty').waitFor({ state: 'detached' });
  }

  /** Answers the open save dialog, and waits for the file's editor. */
  async saveAs(name) {
    const dialog = this.page.locator('.quick-input-widget', { has: this.page.getByRole('button', { name: 'OK' }) });
    // The dialog fills in a name of its own once it has listed the folder.
    await dialog.locator('.monaco-list-row').first().waitFor();
    await dialog.locator('.quick-input-box input').fill(join(this.folder, name));
    await dialog.getByRole('button', { name: 'OK' }).click();
    await this.page.locator(`.monaco-editor[data-uri$="${name}"]`).waitFor();
  }

  async reloadWindow() {
    // With a file to open in its address, the workbench would not restore its editors.
    await this.page.evaluate(
      (folder) => history.replaceState(null, '', `?${new URLSearchParams({ folder })}`),
      this.folder,
    );
    await Promise.all([this.page.waitForEvent('load'), this.command('Developer: Reload Window')]);
  }

  async setTheme(theme) {
    const { label, className } = THEMES[theme];
    await this.command('Preferences: Color Theme');
    await this.page.getByPlaceholder('Select Color Theme').fill(label);
    await this.pick(label);
    await this.page.locator(`.monaco-workbench.${className}`).waitFor();
  }

  /** The inlay hints in view, from the top. A hint that wraps is in several parts. */
  hints() {
    return this.page.$$eval(HINT, (spans) =>
      spans
        .map((span) => ({ text: span.textContent.replaceAll('\u00a0', ' ').trim(), box: span.getBoundingClientRect() }))
        .filter(({ text }) => text)
        .sort((a, b) => Math.round(a.box.top - b.box.top) || a.box.left - b.box.left)
        .map(({ text }) => text),
    );
  }

  hasHints(pattern) {
    return eventually(async () => assert.match((await this.hints()).join(' '), pattern));
  }

  get status() {
    return this.page.locator('.statusbar-item[id$="chatMarkdown.status"]');
  }

  /** Picks a row of the status bar's list, which may be out of view. */
  async choose(text) {
    await this.status.click();
    await this.page.locator('.quick-input-box input').fill(text);
    await this.pick(text);
  }

  hasStatus(text) {
    return this.status.filter({ hasText: text }).waitFor();
  }

  /** Waits for a notification, and clears them all. It may get no toast: VS Code shows at most three in 800 ms. */
  async isNotified(text) {
    await this.page.locator('.statusbar-item[id="status.notifications"]').click();
    await this.page.locator('.notifications-center .notification-list-item', { hasText: text }).first().waitFor();
    await this.command('Notifications: Clear All Notifications');
  }

  /** Moves the mouse over `locator` until a hover shows `text`. */
  async hoverOver(locator, text) {
    await eventually(async () => {
      const { x, y, width, height } = await locator.boundingBox();
      await this.page.mouse.move(0, 0);
      await this.page.mouse.move(x + width / 2, y + height / 2, { steps: 3 });
      await this.page.locator('.monaco-hover:visible', { hasText: text }).waitFor({ timeout: 3000 });
    });
  }

  /** Puts the cursor on the first squiggle of a severity, and opens the list of fixes that offers `title`. */
  async showQuickFixes(title, severity = 'warning') {
    const squiggle = this.page.locator(`.monaco-editor .squiggly-${severity}`).first();
    const { x, y, width, height } = await squiggle.boundingBox();
    await eventually(async () => {
      await this.page.keyboard.press('Escape');
      await this.page.mouse.click(x + width / 2, y + height / 2);
      await this.page.keyboard.press('Control+.');
      await this.page.locator('.action-widget .monaco-list-row', { hasText: title }).first().waitFor({ timeout: 4000 });
    });
  }

  /** The document inside the visible webview. */
  get webview() {
    return this.page.frameLocator('iframe.webview.ready').frameLocator('#active-frame');
  }

  /** Saves NAME.png if the run was given `--screenshots`. */
  async screenshot(name) {
    const folder = process.env.CHATMD_SCREENSHOTS;
    if (folder) await this.page.screenshot({ path: join(folder, `${name.replace(/[^\w-]+/g, '-')}.png`) });
  }

  /** Tries again, since commands and files are listed only once the workbench has found them. */
  async #quickOpen(query, row) {
    await eventually(async () => {
      await this.page.keyboard.press('F1');
      await this.page.locator('.quick-input-box input').fill(query, { timeout: 5000 });
      const match = this.page.locator('.quick-input-list .monaco-list-row', { hasText: row }).first();
      await match.click({ timeout: 5000 }).catch(async (error) => {
        // An open list is never brought up to date.
        await this.page.keyboard.press('Escape');
        throw error;
      });
    });
  }
}

/** Inside a `describe`: one workbench for its tests, with a screenshot of each failure. Takes the options of `start`. */
export function useWorkbench(options) {
  const workbench = new Workbench();
  before(() => workbench.start(options));
  afterEach(async function () {
    if (this.currentTest.state === 'failed') await workbench.screenshot(`failed ${this.currentTest.title}`);
  });
  after(() => workbench.stop());
  return workbench;
}
