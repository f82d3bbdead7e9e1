import type { Range } from '../types';
import type { SampleValues } from './data';
import type { Caveat, Gaps } from './gaps';
import type { Output } from './output';
import type { Shape } from './shape';

export type ProgramId = 'alertmanager' | 'grafana' | 'nightingale' | 'prometheus-alert' | 'prometheus-webhook-dingtalk';

/** How the sending program has set its engine up. */
export interface Setup {
  /** Go: whose data and functions the template gets. By default, those of any program that we know. */
  program?: ProgramId;
  /** Go: the other files whose `define` blocks it may call. */
  library?: { name: string; text: string }[];
  /** Whether a printed value is escaped: html/template, Jinja's `autoescape`, or Handlebars as it comes. */
  escapesHtml?: boolean;
  /** Go: whether the program turns `&lt;` back afterwards. */
  keepsLessThan?: boolean;
  trimBlocks?: boolean;
  lstripBlocks?: boolean;
}

/** What a rendering takes from outside. */
export interface Surroundings {
  /** In milliseconds since 1970. */
  now: number;
  /** Which `define` block to render in place of the file itself. */
  definition?: string;
  /** The text of a template that this one includes, if it is within reach. */
  read?: (name: string) => string | undefined;
}

export interface Rendering {
  output: Output;
  gaps: Gaps;
}

export interface NamedRange extends Range {
  name: string;
}

/** A function, filter or helper that the engine lacks, or a block that no file defines. */
export interface UnknownName extends NamedRange {
  /** The names that could stand there. */
  known: readonly string[];
  isBlock?: boolean;
}

/** A template that has been parsed. Parsing and rendering throw a `TemplateProblem`. */
export interface Template {
  /** The `define` blocks that can be rendered alone, the likeliest first. Among them, "" is the file itself. */
  definitions: string[];
  unknownCalls: UnknownName[];
  caveats?: Caveat[];
  /** The texts and tags that some of its `definitions` can run through, in no order. */
  reach?: (definitions: string[]) => Range[];
  render: (values: SampleValues, surroundings: Surroundings) => Rendering;
  /** The content of a first sample file, with the names that the template uses. Those are added to any in `root`. */
  starter: (surroundings: Surroundings, root?: Shape) => Record<string, unknown>;
}

/** The key of a sample file that holds its named scenarios. */
export const SCENARIOS = '$scenarios';
