import type { Settings } from '../options/settings';
import type { Passage, Plan } from '../plan';
import { TARGETS } from '../targets';
import { writtenMessages } from './as-written';
import { bubbleSections, type Bubble } from './bubbles';
import { changeSections } from './changes';
import { draw } from './draw';
import type { Block, Section, View } from './section';

const DEFINITION = /^ {0,3}\[[^\]^][^\]]*\]:/;

/** Draws the plans of one text as it is edited. A passage that the last page had is not drawn again. */
export class Renderer {
  private drawn = new Map<string, string>();

  /** `pace` is as for `Analysis`: it may throw to interrupt, and what was drawn is kept. */
  constructor(
    readonly settings: Settings,
    private readonly pace?: () => void,
  ) {}

  /** `plan` is that of `text`, in which the blocks' ranges are. */
  sections(text: string, plan: Plan, view: View): Section[] {
    if (view === 'changes') return changeSections(text, plan, this.settings);
    const used = new Map<string, string>();
    const bubbles: Bubble[] =
      view === 'sent'
        ? plan.messages.map(({ cause, gauge, title, payload, passages }) => ({
            cause,
            gauge,
            title: payload && !('content' in payload) ? title : undefined,
            blocks: this.blocks(passages, used),
            copies: payload ? ['text', 'payload'] : ['text'],
          }))
        : writtenMessages(text, plan, this.settings).map(({ cause, gauge, passages }) => ({
            cause,
            gauge,
            blocks: this.blocks(passages, used),
            copies: [],
          }));
    this.drawn = used;
    return bubbleSections(bubbles, this.settings);
  }

  private blocks(passages: Passage[], used: Map<string, string>): Block[] {
    // Only a target that takes all of Markdown is sent reference links, which need their definitions.
    const definitions = TARGETS[this.settings.target].syntax
      ? ''
      : passages.flatMap(({ text }) => (DEFINITION.test(text) ? text : [])).join('\n');
    return passages.map(({ start, end, text }) => {
      const needsDefinitions = definitions !== '' && text.includes('[') && !DEFINITION.test(text);
      const source = needsDefinitions ? `${definitions}\n\n${text}` : text;
      const html = this.drawn.get(source) ?? this.drawAnew(source);
      used.set(source, html);
      return { start, end, html };
    });
  }

  private drawAnew(source: string): string {
    const html = draw(source, this.settings);
    this.drawn.set(source, html);
    this.pace?.();
    return html;
  }
}
