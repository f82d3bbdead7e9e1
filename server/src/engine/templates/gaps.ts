/** A way in which a rendering may differ from the program's own. */
export type Caveat = 'local-time' | 'sprig' | 'types' | 'label-set';

/** Stands in for what cannot be known here, and spreads to whatever is computed from it. */
export class Gap {
  constructor(
    /** A value that the sample lacks, or a function or template that only the sending program has. */
    readonly lack: 'value' | 'host',
    readonly name: string,
  ) {}
}

/** The gaps that had a say in a rendering, by name and in order of use. */
export class Gaps {
  readonly value = new Set<string>();
  readonly host = new Set<string>();
  /** Labels that the sample lacks, which print nothing, as they would in the program. */
  readonly blank = new Set<string>();
  /** Those of `value` and `host` that stand in the text as placeholders. */
  readonly printed = new Set<string>();
  readonly caveats = new Set<Caveat>();

  note({ lack, name }: Gap): void {
    this[lack].add(name);
  }

  /** A gap stays a tag, so that the text around it keeps its shape. `call` is the tag's content, as written. */
  placeholder(gap: Gap, call: string): string {
    this.note(gap);
    this.printed.add(gap.name);
    return `{{ ${gap.lack === 'value' ? gap.name : call.trim().replace(/\s*[\r\n]\s*/g, ' ')} }}`;
  }
}
