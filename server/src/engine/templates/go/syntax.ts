import type { Range } from '../../types';
import type { NamedRange } from '../template';

export type Term =
  | { kind: 'constant'; value: null | boolean | string | bigint | number }
  | { kind: 'dot' }
  | { kind: 'variable' | 'function'; name: string }
  | { kind: 'group'; pipeline: Pipeline };

/** A term, and the fields or methods that are taken from it in turn. */
export type Operand = Range & Term & { fields: string[] };

/** What is called or printed, and its arguments. */
export type Command = [Operand, ...Operand[]];

export interface Pipeline extends Range {
  variables: string[];
  /** `=`, where `:=` declares. */
  assigns: boolean;
  commands: Command[];
}

export interface Control {
  kind: 'if' | 'with' | 'range';
  pipeline: Pipeline;
  body: Node[];
  otherwise: Node[];
}

export type Node = Range &
  (
    | Control
    | { kind: 'text' }
    | { kind: 'break' | 'continue' }
    | { kind: 'print'; pipeline: Pipeline }
    | { kind: 'template'; name: string; pipeline?: Pipeline }
  );

export interface Program {
  source: string;
  body: Node[];
  definitions: Map<string, Node[]>;
  calls: NamedRange[];
  /** Variables that are read and never declared. A host may declare them. */
  undeclared: NamedRange[];
  /** The names that are taken straight from `.` or a variable, which tell whose data it expects. */
  fields: Set<string>;
}

/** A `define` block. `file` names the file of one that another template holds. */
export interface Block {
  nodes: Node[];
  program: Program;
  file?: string;
}

export const allNodes = (nodes: Node[]): Node[] =>
  nodes.flatMap((node) => ('body' in node ? [node, ...allNodes(node.body), ...allNodes(node.otherwise)] : node));
