import { type QuickPickItem, Uri, window, workspace } from 'vscode';
import { LOG_EXTENSIONS, type Runs, TABLE_EXTENSIONS, YAML_EXTENSIONS } from '../../../server/src/protocol';
import { say } from '../locale';

const MAX_LISTED = 2000;

/** Of two files selected in the Explorer, the older or else the first is the old run. Otherwise the user is asked for both. */
export async function pickRuns(selected: unknown): Promise<Runs | undefined> {
  const files = Array.isArray(selected) ? selected.filter((item) => item instanceof Uri) : [];
  const [old, next] = files.length === 2 ? await oldestFirst(files) : await askForBoth();
  return old && next && { old: old.toString(), new: next.toString() };
}

async function askForBoth(): Promise<(Uri | undefined)[]> {
  const pattern = `**/*.{${[...LOG_EXTENSIONS, ...TABLE_EXTENSIONS].join(',')}}`;
  const files = (
    await oldestFirst(await workspace.findFiles(pattern, '**/{node_modules,.*}/**', MAX_LISTED))
  ).reverse();
  const old = await askFor(say('Compare two runs (1/2): the old run', '对比两次运行（1/2）：旧的一次'), files);
  if (!old) return [];
  const others = files.filter((file) => file.toString() !== old.toString());
  return [old, await askFor(say('Compare two runs (2/2): the new run', '对比两次运行（2/2）：新的一次'), others)];
}

async function askFor(title: string, files: Uri[]): Promise<Uri | undefined> {
  const rows: (QuickPickItem & { file?: Uri })[] = [
    ...files.map((file) => ({ label: workspace.asRelativePath(file), file })),
    { label: `$(folder-opened) ${say('Browse…', '浏览…')}`, alwaysShow: true },
  ];
  const picked = await window.showQuickPick(rows, { title, placeHolder: say('A log of replies', '回复日志') });
  if (!picked || picked.file) return picked?.file;
  const filters = { [say('Logs', '日志')]: [...LOG_EXTENSIONS, ...TABLE_EXTENSIONS, ...YAML_EXTENSIONS] };
  return (await window.showOpenDialog({ title, filters }))?.[0];
}

async function oldestFirst(files: Uri[]): Promise<Uri[]> {
  const timeOf = (file: Uri) =>
    workspace.fs.stat(file).then(
      ({ mtime }) => mtime,
      () => 0,
    );
  const dated = await Promise.all(files.map(async (file) => ({ file, time: await timeOf(file) })));
  return dated.sort((a, b) => a.time - b.time).map(({ file }) => file);
}
