/** A stretch of text in UTF-16 offsets; `end` is exclusive. */
export interface Range {
  start: number;
  end: number;
}

/** Replaces a range with `text`. */
export interface Edit extends Range {
  text: string;
}

export type Severity = 'hint' | 'info' | 'warning' | 'error';

/** One way to mend a finding. Its edits are in order and do not overlap. */
export interface Fix {
  title: string;
  edits: Edit[];
  /** Whether `fix` applies it unasked. */
  safe: boolean;
}

/** Something in the text that will go wrong in a chat. */
export interface Finding extends Range {
  rule: string;
  severity: Severity;
  message: string;
  /** The preferred fix comes first. */
  fixes: Fix[];
}

/** What ended a message: a marker, the size limit, or the end of the text. */
export type Cause = 'marker' | 'size' | 'end';

/** What is posted, by target. */
interface Payloads {
  dingtalk: {
    msgtype: 'markdown';
    markdown: { title: string; text: string };
    /** In the first message, with the `mentions` option. */
    at?: { atMobiles: string[]; atUserIds: string[]; isAtAll: boolean };
  };
  'dingtalk-openapi': { msgKey: 'sampleMarkdown'; msgParam: string };
  'dingtalk-card': { content: string };
  feishu: {
    msg_type: 'interactive';
    card: {
      schema: '2.0';
      config: { summary: { content: string } };
      body: { elements: [{ tag: 'markdown'; content: string }] };
    };
  };
  wecom: { msgtype: 'markdown'; markdown: { content: string } };
  'wecom-v2': { msgtype: 'markdown_v2'; markdown_v2: { content: string } };
  telegram: { text: string; parse_mode: 'HTML'; link_preview_options?: { is_disabled: true } };
  'telegram-rich': { rich_message: { markdown: string; skip_entity_detection: true } };
  slack: { text: string; unfurl_links?: false; unfurl_media?: false };
  'slack-markdown': { markdown_text: string; unfurl_links?: false; unfurl_media?: false };
  discord: {
    content: string;
    allowed_mentions: { parse: ('users' | 'roles' | 'everyone')[]; users?: string[] };
    /** `SUPPRESS_EMBEDS`, with `linkPreviews: false`. */
    flags?: 4;
  };
  teams: {
    type: 'message';
    attachments: [
      {
        contentType: 'application/vnd.microsoft.card.adaptive';
        content: {
          $schema: string;
          type: 'AdaptiveCard';
          version: '1.4';
          body: [{ type: 'TextBlock'; text: string; wrap: true }];
          msteams: {
            width: 'Full';
            /** In the first message, with the `mentions` option. */
            entities?: { type: 'mention'; text: string; mentioned: { id: string; name: string } }[];
          };
        };
      },
    ];
  };
  whatsapp: { messaging_product: 'whatsapp'; type: 'text'; text: { body: string; preview_url?: false } };
  text: undefined;
  markdown: undefined;
}

export type TargetId = keyof Payloads;

export type Payload<Target extends TargetId = TargetId> = Payloads[Target];

/** One chat message. `start` and `end` say where in the source it came from. */
export interface Message<Target extends TargetId = TargetId> extends Range {
  text: string;
  title: string;
  /** What the target counts against its limit; for `markdown` and `text`, the text's size in `chunking.unit`. */
  size: number;
  cause: Cause;
  /** What to send. The `markdown` and `text` targets have none. */
  payload: Payload<Target>;
}

export type ChangeKind =
  | 'front-matter'
  | 'repair'
  | 'reasoning'
  | 'math'
  | 'terminal'
  | 'table'
  | 'code'
  | 'inline-code'
  | 'rule'
  | 'bullet'
  | 'line-break'
  | 'spacing'
  | 'heading'
  | 'task'
  | 'strikethrough'
  | 'footnote'
  | 'reference'
  | 'html'
  | 'emphasis'
  | 'link'
  | 'image'
  | 'literal'
  | 'forced-cut';

/** A difference between the source and what is sent: the range was sent as `text`, which is Markdown for any target. */
export interface Change extends Edit {
  kind: ChangeKind;
}

/** One reply that arrives in chunks. How it is divided into them changes nothing. */
export interface Stream<Target extends TargetId = TargetId> {
  /** Adds the next chunk, and gives the messages that have become final. */
  push(text: string): Message<Target>[];
  /** The next message as far as it is written, fit to be shown. Absent while there is nothing to show, and after `end`. */
  draft(): Message<Target> | undefined;
  /** Gives the remaining messages. The stream takes no more text. */
  end(): Message<Target>[];
}

/** What a bot sends for one reply. */
export interface Delivery<Target extends TargetId = TargetId> {
  messages: Message<Target>[];
  changes: Change[];
}
