import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { check as findingsOf, deliver } from '../../../server/src/engine';
import { check } from '../../support/arbitraries';
import { mentioning, textsOf } from '../../support/replies';

const firstOf = (text, options) => deliver(text, options).messages[0];

describe('text notifies nobody', () => {
  // Telegram's mentions have no markup; test/readback asks its own parser.
  it.each([
    ['dingtalk-card', /<a\s+atId/i],
    ['feishu', /<at\b/i],
    ['wecom', /<@/],
    ['slack', /<[@!]/],
    ['slack-markdown', /<(?:@U|!(?:here|channel|subteam))/],
  ])('on %s', (target, markup) => {
    const keeps = fc.constantFrom([], ['table', 'code', 'rule']);
    check(
      fc.property(mentioning, keeps, (source, keep) => {
        expect(textsOf(source, { target, keep, footer: source }).join()).not.toMatch(markup);
      }),
      150,
    );
  });

  it('where the payload decides', () => {
    const text = '@all @13800000000 @everyone <@123456789012345678>';
    expect(firstOf(text, { target: 'dingtalk' }).payload).not.toHaveProperty('at');
    expect(firstOf(text, { target: 'discord' }).payload.allowed_mentions).toEqual({ parse: [] });
  });
});

describe.each([
  ['dingtalk-card', '<a atId="u_1">Sam</a>'],
  ['feishu', '<at id=ou_1></at>'],
  ['feishu', '<at id=all></at>'],
  ['wecom', '<@sam.li>'],
  ['telegram', '@sam_li'],
  ['slack', '<@U123>'],
  ['slack', '<!here>'],
  ['slack', '<!subteam^S1|ops>'],
  ['discord', '<@&123456789012345678>'],
  ['discord', '@everyone'],
])('`keep: mention` on %s, with %s', (target, mention) => {
  const sent = (text) => textsOf(text, { target, keep: ['mention'] }).join();

  it.each(['§', '§ it is done', 'Done, §.'])('passes it in %j', (place) => {
    expect(sent(place.replace('§', mention))).toBe(place.replace('§', mention));
  });

  it('still reads the Markdown after it', () => {
    expect(sent(`${mention} see [a](https://a.example) <b>`)).toBe(
      `${mention} ${textsOf('see [a](https://a.example) <b>', { target })}`,
    );
  });

  it('leaves it inert in code', () => {
    expect(sent(`See \`${mention}\``)).toBe(textsOf(`See \`${mention}\``, { target }).join());
  });
});

it('lets Discord notify what `keep` passes', () => {
  const { allowed_mentions } = firstOf('a', { target: 'discord', keep: ['mention'] }).payload;
  expect(allowed_mentions).toEqual({ parse: ['users', 'roles', 'everyone'] });
});

describe('the `mentions` option', () => {
  it.each([
    ['dingtalk', { users: ['u1'], mobiles: ['138'], all: true }, '@u1 @138 @all'],
    ['dingtalk-card', { users: ['u1'] }, '<a atId="u1">@u1</a>'],
    ['feishu', { users: ['ou_1'], all: true }, '<at id=ou_1></at> <at id=all></at>'],
    ['wecom', { users: ['sam_li'] }, '<@sam_li>'],
    ['telegram', { users: ['42', 'sam_li'] }, '<a href="tg://user?id=42">@42</a> @sam_li'],
    ['telegram', { users: ['@sam_li'] }, '@sam_li'],
    ['slack', { users: ['U1'], all: true }, '<@U1> <!channel>'],
    ['telegram-rich', { users: ['42'] }, '[@42](tg://user?id=42)'],
    ['teams', { users: ['sam@a.example'] }, '<at>sam@a.example</at>'],
    ['discord', { users: ['42'], all: true }, '<@42> @everyone'],
  ])('on %s writes %j below the first message', (target, mentions, line) => {
    expect(textsOf('a[MSG]b', { target, mentions, footer: 'c' })).toEqual([`a\n\n${line}\n\nc`, 'b\n\nc']);
  });

  it('is in the payload where the platform asks for that', () => {
    expect(firstOf('a', { mentions: { mobiles: ['138'] } }).payload.at).toEqual({
      atMobiles: ['138'],
      atUserIds: [],
      isAtAll: false,
    });
    expect(firstOf('a', { target: 'discord', mentions: { users: ['42'] } }).payload.allowed_mentions).toEqual({
      parse: [],
      users: ['42'],
    });
  });

  it.each([
    ['dingtalk-openapi', { users: ['u1'] }, '"mentions.users" cannot be sent to DingTalk OpenAPI'],
    ['wecom-v2', { users: ['u1'] }, '"mentions.users" cannot be sent to WeCom v2'],
    ['wecom', { all: true }, '"mentions.all" cannot be sent to WeCom'],
    ['telegram', { all: true }, '"mentions.all" cannot be sent to Telegram'],
    ['telegram-rich', { users: ['sam_li'] }, '"mentions.users" takes ids'],
    ['slack', { mobiles: ['138'] }, '"mentions.mobiles" cannot be sent to Slack'],
    ['markdown', { all: true }, '"mentions.all" cannot be sent to Markdown'],
    ['slack', { users: ['U1> <!here'] }, '"mentions.users" takes ids'],
  ])('on %s refuses %j', (target, mentions, cause) => {
    const error = expect.objectContaining({ name: 'OptionsError', message: expect.stringContaining(cause) });
    expect(() => deliver('a', { target, mentions })).toThrow(error);
  });

  it('is refused in Chinese too', () => {
    expect(() => deliver('a', { target: 'wecom', mentions: { all: true }, locale: 'zh-CN' })).toThrow('无法发送到');
  });
});

describe('a footer', () => {
  it.each([
    ['dingtalk', '\\*a\\* &lt;b>'],
    ['telegram', '*a* &lt;b&gt;'],
  ])('is text on %s', (target, expected) => {
    expect(textsOf('c', { target, footer: '*a* <b>' })).toEqual([`c\n\n${expected}`]);
  });

  it('makes no message of an empty reply', () => expect(textsOf(' ', { footer: 'Alert' })).toEqual([]));

  it('carries a security keyword', () => {
    const rulesOf = (footer) => findingsOf('a', { kind: 'reply', keywords: ['Alert'], footer }).map(({ rule }) => rule);
    expect([rulesOf(undefined), rulesOf('Alert')]).toEqual([['missing-keyword'], []]);
  });
});
