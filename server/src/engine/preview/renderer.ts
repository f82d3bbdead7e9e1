import type { Passage, Plan } from '../deliver/plan';
import type { Settings } from '../options/settings';
import { readsMarkdown } from '../receive/read';
import { isDirect } from '../senders/names';
import { isVerbatim, TARGETS } from '../targets';
import { writtenMessages } from './as-written';
import { bubble, nothingSent, type Bubble } from './bubbles';
import { changeSections } from './changes';
import { draw } from './draw';
import { itemsOfLongList } from './long-lists';
import { drawRequest } from './rows';
import { SLOT, type Block, type Section, type View } from './section';

const DEFINITION = /^ {0,3}\[[^\]^][^\]]*\]:/;

/** A passage or a part of one, as it is drawn. It holds no position, so it stays good wherever an edit moves it. */
interface Drawing {
  passage: number;
  /** Shares of the passage's length. */
  from: number;
  to: number;
  className: string;
  source: string;
  html: string;
}

interface DrawnMessage {
  cause: Bubble['cause'];
  html: string;
  drawings: Drawing[];
  /** The last page that had it. */
  turn: number;
}

type Shown = Bubble & { identity: object; passages: Passage[] };

/** Draws the plans of one text as it is edited. A message or a passage that the last page had is not drawn again. */
export class Renderer {
  private readonly page = new Map<object, DrawnMessage>();
  private turns = 0;
  /** By source: the drawings of the messages that have changed since the last page. */
  private readonly spare = new Map<string, Drawing>();

  /** `pace` is as for `Analysis`: it may throw to interrupt, and what was drawn is kept. */
  constructor(
    private readonly settings: Settings,
    private readonly pace?: () => void,
  ) {}

  /** `plan` is that of `text`, in which the blocks' ranges are. */
  sections(text: string, plan: Plan, view: View): Section[] {
    const { settings, page, spare } = this;
    if (view === 'changes') return changeSections(text, plan, settings);
    const messages =
      view === 'sent' || isDirect(settings) ? sentMessages(plan, settings) : asWritten(text, plan, settings);
    if (messages.length === 0) return [nothingSent(settings)];

    const turn = ++this.turns;
    for (const { identity } of messages) {
      const drawn = page.get(identity);
      if (drawn) drawn.turn = turn;
    }
    page.forEach((drawn, identity) => {
      if (drawn.turn === turn) return;
      for (const drawing of drawn.drawings) spare.set(drawing.source, drawing);
      page.delete(identity);
    });
    const sections = messages.map((message, index) => {
      const { identity, cause, passages } = message;
      let drawn = page.get(identity);
      if (drawn?.cause !== cause) {
        const drawings = drawn?.drawings ?? this.drawings(passages);
        page.set(
          identity,
          (drawn = { cause, html: bubble(message, index, messages.length, settings).source, drawings, turn }),
        );
      }
      return { html: drawn.html, blocks: drawn.drawings.map((drawing) => blockOf(drawing, passages)) };
    });
    spare.clear();
    return sections;
  }

  private drawings(passages: Passage[]): Drawing[] {
    const { settings } = this;
    // Only a target that takes all of Markdown is sent reference links, which need their definitions.
    const definitions = !isVerbatim(settings)
      ? ''
      : passages.flatMap(({ text }) => (DEFINITION.test(text) ? text : [])).join('\n');
    const isMarkdown = readsMarkdown(settings);
    const drawings: Drawing[] = [];
    for (const [passage, { text: whole }] of passages.entries()) {
      const items = isMarkdown ? itemsOfLongList(whole) : undefined;
      const className = items ? 'item' : isMarkdown ? 'passage' : 'lines';
      let done = 0;
      for (const item of items ?? [whole]) {
        const text = items ? item.trimEnd() : item;
        const needsDefinitions = definitions !== '' && text.includes('[') && !DEFINITION.test(text);
        const source = needsDefinitions ? `${definitions}\n\n${text}` : text;
        const [from, to] = [done / (whole.length || 1), (done += item.length) / (whole.length || 1)];
        const known = this.spare.get(source);
        const isKnown = known?.className === className;
        const html = isKnown ? known.html : `<div class="${className}">${draw(source, settings)}</div>`;
        const drawing = { passage, from, to, className, source, html };
        drawings.push(drawing);
        if (isKnown) continue;
        this.spare.set(source, drawing);
        this.pace?.();
      }
    }
    return drawings;
  }
}

/** The range of an item is exact where its list is sent as it is written. */
function blockOf({ passage, from, to, html }: Drawing, passages: Passage[]): Block {
  const { start = 0, end = 0 } = passages[passage] ?? {};
  return { start: start + Math.round(from * (end - start)), end: start + Math.round(to * (end - start)), html };
}

const sentMessages = ({ messages }: Plan, settings: Settings): Shown[] =>
  messages.map(({ identity, cause, gauge, title, payload, request, passages }) => {
    const content = request === undefined ? undefined : drawRequest(request, settings);
    return {
      identity,
      cause,
      gauge,
      title: TARGETS[settings.target].titled ? (isDirect(settings) ? settings.title : title) : undefined,
      copies: payload ? ['text', 'payload'] : ['text'],
      content,
      passages: content?.includes(SLOT) === false ? [] : passages(),
    };
  });

const asWritten = (text: string, plan: Plan, settings: Settings): Shown[] =>
  writtenMessages(text, plan, settings).map((message) => ({ ...message, identity: message, copies: [] }));
