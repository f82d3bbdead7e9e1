// A small editor that talks to the built server over stdio, in a folder of its own.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, onTestFinished, vi } from 'vitest';
import { createMessageConnection, FileChangeType } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';

const SERVER = join(import.meta.dirname, '../../dist/server.js');

const HEAP_PROBE = [
  '--expose-gc',
  '--import',
  `data:text/javascript,process.on('message', () => { gc(); process.send(process.memoryUsage().heapUsed); })`,
];

export const PROSE = 'The deployment finished without errors and all services are healthy.';
export const GLUED = `${PROSE}\n---\nNext steps\n`;
export const UNGLUED = `${PROSE}\n\n---\nNext steps\n`;
export const TABLE = '| Grain | Price |\n| --- | --- |\n| Rye | 50 |\n';

export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 10 });

/** What every current editor offers. */
const USUAL = {
  codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } }, isPreferredSupport: true },
  hover: { contentFormat: ['markdown'] },
  publishDiagnostics: { codeDescriptionSupport: true },
};

/** A server of the test's own. A `bare` client has only the given capabilities. `configuration` answers by folder. */
export async function startSession(options = {}) {
  const session = launch();
  onTestFinished(() => session.stop());
  await initialize(session, options);
  return session;
}

/** One server for the tests of a file, which is quicker. Gives a function that opens a text in a folder of its own. */
export function shareServer(options = {}) {
  let session;
  beforeAll(() => initialize((session = launch()), options));
  afterAll(() => session.stop());
  return (name, text, languageId?) => {
    const file = session.open(join(basename(mkdtempSync(join(session.root, 'test-'))), name), text, languageId);
    onTestFinished(() => file.close());
    return file;
  };
}

function launch() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'chatmd-lsp-')));
  const child = spawn(process.execPath, [...HEAP_PROBE, SERVER, '--stdio'], {
    stdio: ['pipe', 'pipe', 'inherit', 'ipc'],
  });
  return new Session(root, createMessageConnection(child.stdout, child.stdin), child);
}

async function initialize(session, { files = {}, folders = [''], configuration, capabilities = {}, bare, ...params }) {
  const { connection } = session;
  for (const [name, text] of Object.entries(files)) session.write(name, text);
  connection.onNotification((method, params) => session.notifications.push({ method, params }));
  connection.onRequest((method, params) => {
    session.requests.push({ method, params });
    if (method !== 'workspace/configuration') return null;
    return params.items.map(({ scopeUri }) => configuration(scopeUri?.split('/').at(-1)) ?? null);
  });
  connection.listen();
  session.initialized = await connection.sendRequest('initialize', {
    processId: process.pid,
    rootUri: null,
    workspaceFolders: folders.map((name) => ({ name, uri: session.uri(name) })),
    capabilities: {
      ...(configuration && { workspace: { configuration: true, workspaceFolders: true } }),
      ...capabilities,
      textDocument: { ...(!bare && USUAL), ...capabilities.textDocument },
    },
    ...params,
  });
  await connection.sendNotification('initialized', {});
}

class Session {
  notifications = [];
  /** What the server has asked of the client. */
  requests = [];
  initialized;

  constructor(
    readonly root,
    readonly connection,
    readonly child,
  ) {}

  async stop() {
    // Its answer shows that nothing is still being written to the server.
    if (this.child.exitCode === null) await this.connection.sendRequest('shutdown');
    this.connection.dispose();
    this.child.kill();
    rmSync(this.root, { recursive: true });
  }

  uri(name) {
    return name.includes(':') ? name : pathToFileURL(join(this.root, name)).href;
  }

  write(name, content) {
    mkdirSync(dirname(join(this.root, name)), { recursive: true });
    const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
    writeFileSync(join(this.root, name), isRaw ? content : JSON.stringify(content));
  }

  remove(name) {
    rmSync(join(this.root, name), { recursive: true });
  }

  rename(from, to) {
    renameSync(join(this.root, from), join(this.root, to));
  }

  /** Reports file events as an editor does, each as a name and what happened to it. */
  report(events) {
    const changes = Object.entries(events).map(([name, type]) => ({ uri: this.uri(name), type: FileChangeType[type] }));
    return this.connection.sendNotification('workspace/didChangeWatchedFiles', { changes });
  }

  asked(method) {
    return this.requests.filter((item) => item.method === method).map(({ params }) => params);
  }

  /** The bytes that the server holds after a garbage collection. */
  async heapSize() {
    this.child.send('measure');
    const [size] = await once(this.child, 'message');
    return size;
  }

  received(method) {
    return this.notifications.filter((item) => item.method === method).map(({ params }) => params);
  }

  /** Every publication for a file so far. */
  published(name) {
    return this.received('textDocument/publishDiagnostics').filter(({ uri }) => uri === this.uri(name));
  }

  configure(settings) {
    return this.connection.sendNotification('workspace/didChangeConfiguration', { settings });
  }

  open(name, text, languageId = 'markdown') {
    const uri = this.uri(name);
    this.connection.sendNotification('textDocument/didOpen', { textDocument: { uri, languageId, version: 1, text } });
    return new Buffered(this, name, TextDocument.create(uri, languageId, 1, text));
  }
}

class Buffered {
  constructor(
    readonly session,
    readonly name,
    readonly document,
  ) {}

  get text() {
    return this.document.getText();
  }

  /** The position of the first `needle`, `shift` characters on. */
  at(needle, shift = 0) {
    if (!this.text.includes(needle)) throw new Error(`${this.name} holds no ${needle}`);
    return this.document.positionAt(this.text.indexOf(needle) + shift);
  }

  textOf({ range }) {
    return this.document.getText(range);
  }

  /** Sends LSP text edits as one incremental change. */
  apply(edits) {
    const contentChanges = edits.toReversed().map(({ range, newText }) => ({ range, text: newText }));
    const version = this.document.version + 1;
    TextDocument.update(this.document, contentChanges, version);
    const textDocument = { uri: this.document.uri, version };
    this.session.connection.sendNotification('textDocument/didChange', { textDocument, contentChanges });
    return this;
  }

  replace(needle, newText) {
    return this.apply([{ range: { start: this.at(needle), end: this.at(needle, needle.length) }, newText }]);
  }

  close() {
    return this.session.connection.sendNotification('textDocument/didClose', {
      textDocument: { uri: this.document.uri },
    });
  }

  /** The latest for the current version. */
  diagnostics() {
    return eventually(() => {
      const latest = this.session.published(this.name).at(-1);
      if (latest?.version !== this.document.version) throw new Error(`No diagnostics for ${this.name} yet.`);
      return latest.diagnostics;
    });
  }

  async rules() {
    return (await this.diagnostics()).map(({ code }) => code);
  }

  ask(feature, params = {}) {
    const textDocument = { uri: this.document.uri };
    return this.session.connection.sendRequest(`textDocument/${feature}`, { textDocument, ...params });
  }

  askOwn(name, params = {}) {
    return this.session.connection.sendRequest(`chatMarkdown/${name}`, { uri: this.document.uri, ...params });
  }

  hints(range = { start: { line: 0, character: 0 }, end: this.document.positionAt(Infinity) }) {
    return this.ask('inlayHint', { range });
  }

  async labels() {
    return (await this.hints()).map(({ label }) => label);
  }

  actions(position, only) {
    return this.ask('codeAction', { range: { start: position, end: position }, context: { diagnostics: [], only } });
  }

  /** Applies the first action at `position` whose title matches. */
  async act(position, title = /./, only) {
    const actions = await this.actions(position, only);
    const action = actions.find((candidate) => title.test(candidate.title));
    if (!action) throw new Error(`No action matches ${title} among: ${actions.map((other) => other.title)}`);
    if (action.command) await this.session.connection.sendRequest('workspace/executeCommand', action.command);
    const { edit } = action.command ? this.session.asked('workspace/applyEdit').at(-1) : action;
    return this.apply(edit.changes[this.document.uri]);
  }
}
