// Runs code-server, which is VS Code's real workbench and extension host, in a profile of its own.
import { execFile, spawn } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { findCodeServer } from './programs.mjs';
import { scratchFolder } from './scratch.mjs';

const QUIET_SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.enableExperiments': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'telemetry.telemetryLevel': 'off',
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'chat.disableAIFeatures': true,
  'files.autoSave': 'off',
  'git.enabled': false,
  'remote.autoForwardPorts': false,
};

const SERVER_FLAGS = [
  '--bind-addr=127.0.0.1:0',
  '--disable-telemetry',
  '--disable-update-check',
  '--disable-getting-started-override',
  '--disable-proxy',
  '--ignore-last-opened',
];

export async function startCodeServer({ settings = {}, vsix, trusted = true } = {}) {
  const program = findCodeServer();
  const home = scratchFolder();
  mkdirSync(join(home, 'user/User'), { recursive: true });
  writeFileSync(join(home, 'user/User/settings.json'), JSON.stringify({ ...QUIET_SETTINGS, ...settings }));
  writeFileSync(join(home, 'config.yaml'), 'auth: none\n');
  const profile = [
    '--config',
    `${home}/config.yaml`,
    '--user-data-dir',
    `${home}/user`,
    '--extensions-dir',
    `${home}/ext`,
  ];
  const env = {
    ...process.env,
    // conda-forge's wrapper runs the first `node` that it finds, and needs the one beside it.
    PATH: dirname(program) + delimiter + process.env.PATH,
    EXTENSIONS_GALLERY: '{}',
    XDG_DATA_HOME: home,
    XDG_CONFIG_HOME: home,
    XDG_CACHE_HOME: home,
    PORT: undefined,
    VSCODE_IPC_HOOK_CLI: undefined,
  };
  if (vsix) await promisify(execFile)(program, [...profile, '--install-extension', vsix], { env });

  const flags = [...profile, ...SERVER_FLAGS, ...(trusted ? ['--disable-workspace-trust'] : [])];
  const server = spawn(program, flags, { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const stop = () => {
    process.off('exit', stop);
    // The wrapper does not pass signals on, so the whole process group is ended.
    if (server.exitCode === null && server.signalCode === null) process.kill(-server.pid, 'SIGKILL');
  };
  process.prependListener('exit', stop);
  const host = await listeningHost(server);

  return {
    stop,
    /** The workbench's address. `paths` are the start-up arguments that name a file or folder. */
    address(folder, paths) {
      const payload = Object.entries(paths).map(([key, path]) => [key, `vscode-remote://${host}${path}`]);
      const query = { folder, payload: JSON.stringify([...payload, ['skipWelcome', 'true']]) };
      return `http://${host}/?${new URLSearchParams(query)}`;
    },
  };
}

function listeningHost(server) {
  return new Promise((resolve, reject) => {
    let output = '';
    const read = (chunk) => {
      output += chunk;
      const host = /listening on http:\/\/(127\.0\.0\.1:\d+)\//.exec(output)?.[1];
      if (host) resolve(host);
    };
    server.stdout.on('data', read);
    server.stderr.on('data', read);
    server.on('error', reject).on('exit', () => reject(new Error(`code-server did not start:\n${output}`)));
  });
}
