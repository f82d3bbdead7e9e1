// Globs, matched without backtracking. A library's regular expression takes exponential time on "*a*a*a*a*a*a*a*ab",
// and a repository chooses its own globs.

/** From each of some offsets in a path, to every offset at which a part of a glob can end. */
type Step = (path: string, starts: Set<number>) => Set<number>;

const TOKEN = /\\.|\*\*+\/|\/\*\*+$|[?*+@!]?\(|\*+|\[[!^]?\]?(?:\\.|[^\]\\/])*\]|\{\w\.\.\w\}|[^]/g;
const MAGIC = /[*?]|\[.*\]|\{.*(?:,|\.\.).*\}|[+@!]\(|\(.*\|/;
const NAMED_CLASSES = new Map(
  Object.entries({ digit: '0-9', alpha: 'a-z', lower: 'a-z', upper: 'a-z', alnum: 'a-z0-9' }),
);
/** Deeper brackets are plain characters. */
const MAX_NESTING = 4;

/** The folder that a pattern starts in, and the glob below it, which is empty for a plain path. */
export function splitGlob(pattern: string): { base: string; glob: string } {
  const magic = pattern.search(MAGIC);
  const end = magic < 0 ? pattern.length : pattern.lastIndexOf('/', magic) + 1;
  return { base: pattern.slice(0, end), glob: pattern.slice(end) };
}

/** Whether a relative path matches any of `globs`, in any letter case. Only a glob that starts with "../" leads up. */
export function globMatcher(globs: string[]): (path: string) => boolean {
  const ups = (path: string) => /^(?:\.\.\/)*/.exec(path)?.[0];
  const matchers = globs.map((glob) => {
    const spelled = glob
      .toLowerCase()
      .replace(/\[:(\w+):\]/g, (whole, name: string) => NAMED_CLASSES.get(name) ?? whole);
    const step = sequence(spelled.match(TOKEN) ?? [], 0);
    return (path: string) => ups(path) === ups(glob) && step(path, new Set([0])).has(path.length);
  });
  return (path) => matchers.some((matches) => matches(path.toLowerCase()));
}

function sequence(tokens: string[], depth: number): Step {
  const steps: Step[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] ?? '';
    const choices = depth < MAX_NESTING ? choicesAt(tokens, at) : undefined;
    const isAtName = at === 0 || tokens[at - 1]?.endsWith('/') === true;
    steps.push(
      choices
        ? group(
            token,
            choices.map((choice) => sequence(choice, depth + 1)),
          )
        : single(token, isAtName),
    );
    for (const choice of choices ?? []) at += choice.length + 1;
  }
  return (path, starts) => steps.reduce((offsets, step) => (offsets.size > 0 ? step(path, offsets) : offsets), starts);
}

/** The alternatives of a "{a,b}" or an "@(a|b)" that opens at `open`. "{a}" and "(a)" are plain text. */
function choicesAt(tokens: string[], open: number): string[][] | undefined {
  const opens = (token = '') => token === '{' || /^[^\\]?\($/.test(token);
  if (!opens(tokens[open])) return undefined;
  const [separator, closer] = tokens[open] === '{' ? ',}' : '|)';
  const choices: string[][] = [[]];
  let depth = 0;
  for (const token of tokens.slice(open + 1)) {
    if (depth === 0 && token === closer) return choices.length > 1 || tokens[open]?.length === 2 ? choices : undefined;
    if (depth === 0 && token === separator) choices.push([]);
    else choices.at(-1)?.push(token);
    if (opens(token)) depth++;
    else if (depth > 0 && (token === '}' || token === ')')) depth--;
  }
  return undefined;
}

function group(opener: string, choices: Step[]): Step {
  const once: Step = (path, starts) => new Set(choices.flatMap((choice) => [...choice(path, starts)]));
  if (opener === '?(') return (path, starts) => new Set([...starts, ...once(path, starts)]);
  if (opener === '*(') return repeated(once);
  if (opener === '+(') return (path, starts) => repeated(once)(path, once(path, starts));
  if (opener !== '!(') return once;
  const otherEnds = (path: string, start: Set<number>) => {
    const excluded = once(path, start);
    return [...star(path, start)].filter((end) => !excluded.has(end));
  };
  return (path, starts) => new Set([...starts].flatMap((start) => otherEnds(path, new Set([start]))));
}

function single(token: string, isAtName: boolean): Step {
  if (token.startsWith('/*')) return optional(slash, anything);
  if (/^\*+\/$/.test(token)) return isAtName ? optional(anything, slash) : then(star, slash);
  if (/^\*+$/.test(token)) return token.length > 1 && isAtName ? anything : star;
  if (token === '?') return inName;
  const literal =
    (text: string): Step =>
    (path, starts) =>
      new Set([...starts].filter((at) => path.startsWith(text, at)).map((at) => at + text.length));
  if (!/^[[{]./.test(token)) return literal(token.replace(/^\\(?=.)/, ''));
  // A folder may well be called "[id]".
  return group('(', [literal(token), characterClass(token.slice(1, -1).replace('..', '-'))]);
}

function characterClass(members: string): Step {
  const ranges = [...members.replace(/^[!^]/, '').matchAll(/\\?(.)(?:-\\?(.))?/g)];
  const isListed = (found: string) => ranges.some(([, low = '', high = low]) => low <= found && found <= high);
  return character((found) => found !== '/' && isListed(found) !== /^[!^]/.test(members));
}

function character(isWanted: (found: string) => boolean): Step {
  return (path, starts) =>
    new Set([...starts].filter((at) => at < path.length && isWanted(path.charAt(at))).map((at) => at + 1));
}

/** Any number of times. Each offset is a start only once. */
function repeated(step: Step): Step {
  return (path, starts) => {
    const reached = new Set(starts);
    for (const start of reached) for (const end of step(path, new Set([start]))) reached.add(end);
    return reached;
  };
}

const then =
  (first: Step, second: Step): Step =>
  (path, starts) =>
    second(path, first(path, starts));
const optional = (first: Step, second: Step): Step => group('?(', [then(first, second)]);

const slash = character((found) => found === '/');
const inName = character((found) => found !== '/');
const star = repeated(inName);
const anything = repeated(character(() => true));
