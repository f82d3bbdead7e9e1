// Go's text/template, and html/template where the program uses that.
import { TemplateProblem } from '../errors';
import { Shape } from '../shape';
import type { Setup, Template, UnknownName } from '../template';
import { Host } from './hosts';
import { Interpreter } from './interpreter';
import { parseProgram } from './parser';
import { allNodes, type Block, type Node, type Program } from './syntax';
import { Usage } from './usage';

/** The blocks that alerting programs bring along, such as "__subject" and "slack.default.title". */
const BUILT_IN_BLOCK = /^__|(?:^|\.)default\.|^ding\.link\./;

export function parse(source: string, setup: Setup = {}): Template {
  const program = parseProgram(source);
  const blocks = new Map([...libraryOf(setup), ...blocksOf(program)]);
  const host = new Host(program, setup);
  const usage = new Usage(program, blocks, new Shape());
  const functions = host.functionNames();
  const blockCalls = [program.body, ...program.definitions.values()]
    .flatMap(allNodes)
    .flatMap((node) => (node.kind === 'template' ? node : []));
  const nodesOf = (definition?: string) => (definition ? program.definitions.get(definition) : program.body) ?? [];
  return {
    definitions: usage.definitions(),
    unknownCalls: [
      ...program.calls.filter(({ name }) => !functions.includes(name)).map((call) => ({ ...call, known: functions })),
      ...blockCalls
        .filter(({ name }) => !blocks.has(name) && !BUILT_IN_BLOCK.test(name))
        .map(({ name, start, end }): UnknownName => ({ name, start, end, known: [...blocks.keys()], isBlock: true })),
    ],
    caveats: host.caveats(),
    reach: (definitions) => reached(definitions.map(nodesOf), program),
    render: (values, { now, definition }) =>
      new Interpreter(program, blocks, host.environment(values, now)).render(nodesOf(definition)),
    starter: ({ now }, root = new Shape()) => host.starter(new Usage(program, blocks, root).root, now),
  };
}

const blocksOf = (program: Program, file?: string): [string, Block][] =>
  Array.from(program.definitions, ([name, nodes]) => [name, { nodes, program, file }]);

function libraryOf({ library = [] }: Setup): [string, Block][] {
  return library.flatMap(({ name, text }) => {
    try {
      return blocksOf(parseProgram(text), name);
    } catch (error) {
      throw error instanceof TemplateProblem ? error.inFile(name, text) : error;
    }
  });
}

function reached(starts: Node[][], { definitions }: Program): Node[] {
  const bodies = new Set(starts);
  for (const body of bodies)
    for (const node of allNodes(body)) {
      const called = node.kind === 'template' && definitions.get(node.name);
      if (called) bodies.add(called);
    }
  return [...bodies].flatMap(allNodes);
}
