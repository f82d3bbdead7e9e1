import { isRefusal, UnrenderedBodyError } from './errors';
import type { Pace } from './markdown/document';
import { headingsOf, type Heading } from './markdown/headings';
import { usesMarkers } from './markdown/named-markers';
import { partingNear, type Parting } from './markdown/parting';
import type { Settings } from './options/settings';
import type { Plan, Split } from './deliver/plan';
import { Pipeline } from './deliver/pipeline';
import { editsOf, planOf } from './deliver/planner';
import { ParsedText, environmentOf } from './markdown/parsed-text';
import { runSteps, SAFE_FIXES } from './clean/steps';
import { grammarFor } from './intent';
import { runRules, type Findings, type Query } from './rules/run';
import { divide } from './clean/division';
import { firstStage, Stages } from './clean/stages';
import { readsMarkdown } from './receive/read';
import { isDirect } from './senders/names';
import { Post, type Origin } from './senders/post';
import type { Edit, Range } from './types';

/** One text as it is edited. Everything is computed on demand, and an edit costs about what it touched. */
export class Analysis {
  /** The text as what it is, and as a reply, which is how it is sent. For a reply the two are one. */
  private readonly parsed: ParsedText;
  private readonly reply: ParsedText;
  private readonly pipeline: Pipeline;
  private readonly repairStages = new Stages();
  private unmerged?: Analysis;
  private planned?: Plan | Error;
  private origin?: Origin;
  private posted?: Post;

  /**
   * `pace` is called after each small step of new work. It may throw to interrupt a long computation:
   * finished steps are kept, so asking again (also after `update`) carries on.
   */
  constructor(
    readonly settings: Settings,
    private readonly pace: Pace = () => undefined,
  ) {
    // To a direct sender, a marker is text.
    const chunking = { ...settings.chunking, enabled: false, mode: 'markdown' } as const;
    const env = environmentOf(isDirect(settings) ? { ...settings, chunking } : settings, pace);
    this.reply = ParsedText.empty(env, grammarFor(settings, 'reply'));
    this.parsed = settings.kind === 'reply' ? this.reply : ParsedText.empty(env, grammarFor(settings, 'document'));
    this.pipeline = new Pipeline(env);
  }

  get text(): string {
    return this.parsed.text;
  }

  /** Where the Markdown begins, after any byte order mark and front matter. */
  get bodyStart(): number {
    return this.parsed.document.start;
  }

  /** Takes the whole new text and finds what changed by itself. It parses nothing yet. */
  update(text: string, origin?: Origin): this {
    if (text !== this.text) this.planned = undefined;
    if (text !== this.text || origin !== this.origin) this.posted = undefined;
    this.origin = origin;
    this.parsed.update(text);
    return this;
  }

  /** The text as a direct sender posts it. */
  get post(): Post | undefined {
    if (!isDirect(this.settings)) return undefined;
    return (this.posted ??= new Post(this.text, this.bodyStart, this.settings, this.origin));
  }

  findings(query: Query = {}): Findings {
    const isReply = this.settings.kind === 'reply';
    const post = isReply ? this.post : undefined;
    return runRules(
      this.parsed,
      {
        isReply,
        post,
        plan: () => this.attempt(),
        delivered: () => this.delivered(),
        markers: () => this.markerEffects(),
      },
      query,
    );
  }

  /** All safe fixes, as edits to `text`. */
  repairs(): Edit[] {
    if (this.settings.kind === 'reply' && this.post && !readsMarkdown(this.settings)) return [];
    return [...runSteps(SAFE_FIXES, firstStage(this.parsed), this.repairStages).revision.edits];
  }

  /** The edits that make `text` what is sent, keeping its markers and front matter. Throws as `plan` does. */
  sanitized(): Edit[] {
    const { settings, pace } = this;
    if (this.post) return [];
    if (settings.chunking.mode === 'markdown') return editsOf(this.reply.update(this.text), this.pipeline);
    // Literal mode would write its merging into the source.
    this.unmerged ??= new Analysis({ ...settings, chunking: { ...settings.chunking, mode: 'markdown' } }, pace);
    return this.unmerged.update(this.text).sanitized();
  }

  /** Those of a rule's findings that no ignore comment silences, for a rule whose findings are made elsewhere. */
  unignored<T extends Range>(rule: string, findings: T[]): T[] {
    return findings.filter((finding) => !this.parsed.document.isSilenced(rule, finding));
  }

  hasMarkers(): boolean {
    return usesMarkers(this.parsed);
  }

  headings(): Heading[] {
    return headingsOf(this.parsed.document);
  }

  /** The top-level block that holds `offset`. Of a list, that is the item. */
  blockAt(offset: number): (Range & { type: string }) | undefined {
    const [block, item] = this.parsed.document.pathTo(offset);
    return block?.type === 'list' ? item && { ...item, type: 'list' } : block;
  }

  /** The blocks and inline nodes that hold the character at `offset`, outermost first. */
  pathTo(offset: number): (Range & { type: string })[] {
    return this.parsed.document.pathTo(offset);
  }

  partingNear(offset: number): Parting {
    return partingNear(this.parsed.document, offset);
  }

  /** Throws `InputLimitError`, `UnrenderedBodyError`, or `OptionsError` for a limit too small for any progress. */
  plan(): Plan {
    if (this.settings.isBody && this.origin?.type !== 'rendering')
      throw new UnrenderedBodyError(
        this.parsed.env.say(
          'This template makes a JSON body. To show its message, it needs sample values that give a valid request with text.',
          '此模板生成的是 JSON 请求体。要显示其中的消息，需要能生成有效且含有文字的请求的示例值。',
        ),
      );
    const plan = this.attempt();
    if (plan instanceof Error) throw plan;
    return plan;
  }

  private attempt(): Plan | Error {
    return this.post?.plan ?? this.delivered();
  }

  private delivered(): Plan | Error {
    try {
      return (this.planned ??= planOf(this.reply.update(this.text), this.pipeline));
    } catch (error) {
      if (!isRefusal(error)) throw error;
      return (this.planned = error);
    }
  }

  private markerEffects(): Omit<Split, 'next'>[] {
    const { kind, chunking } = this.settings;
    const { document } = this.parsed;
    // Only the size of a piece depends on the rest of the pipeline, which a document is otherwise spared.
    const plan = kind === 'reply' || chunking.minChunkSize > 0 ? this.attempt() : undefined;
    if (plan && !(plan instanceof Error)) return plan.splits;
    return divide(document.text, document.start, this.parsed.markers(), chunking).markers;
  }
}
