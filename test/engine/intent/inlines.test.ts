import { describe, expect, it } from 'vitest';
import { check, deliver, fix } from '../../../server/src/engine';
import { applyEdits } from '../../../server/src/engine/text/edits';
import { readingOf } from '../../support/remark';
import { textsOf } from '../../support/replies';

const link = (address) => `[${address}](${address})`;
const read = (text, options?) => textsOf(text, options).map(readingOf);
const starred = (text) => [text, text.replaceAll('*', '\\*')];

/** For each rule: texts with the messages that they are sent as, and texts that it must leave alone. */
const MENDS = {
  'leaked-reasoning': {
    mended: [
      ['<Thinking>\nCap 9.[MSG]\n</Thinking>\n\nSent.', 'Sent.'],
      ['<think>\n```py\nx\n</think>\nSent.', 'Sent.'],
      ['<think>a <think>b</think> c</think>Sent.', 'Sent.'],
      ['<think>I end with `</think>`. Cap 9.</think>Sent.', 'Sent.'],
      ["<think>It's `a</think>Sent `b`.", 'Sent b.'],
      ['<think> okay, the cap is'],
      ['Sent.\n\n<think>And now', 'Sent.'],
      ['先查一下库存。</think>还有三件。', '还有三件。'],
      ['<think>\nCap 9, and'],
      ['cap is 9 </think> Sent.', 'Sent.'],
      ['<think>a</think>\nSent.\n</think>\nBye.', 'Sent.\n\nBye.'],
      ['It calls <tool_call>{"id":7}</tool_call> and waits.', 'It calls and waits.'],
      ['<think>a</think>\nSent.\n</think>', 'Sent.'],
      ['They want 9.</think>Sent.', 'Sent.'],
      ['答案是<think>先算一下</think>4。', '答案是4。'],
      [
        '<|channel|>analysis<|message|>Cap 9.<|end|><|start|>assistant<|channel|>final<|message|>Sent.<|return|>',
        'Sent.',
      ],
      ['<details type="reasoning" done="true">\n<summary>2 s</summary>\n> Cap 9.\n</details>\nSent.', 'Sent.'],
      ['Looking.<tool_call>{"id":7}</tool_call> Found.', 'Looking. Found.'],
      ['Up 4% 【4:0†a.pdf】【4:1†b.pdf】 in May.', 'Up 4% in May.'],
    ],
    quiet: [
      'Use the <think> tag. Then answer.',
      'It emits <think> first, then </think> and the answer.',
      'Write it like <think>…</think> first.',
      '模型先输出<think>，再输出</think>。',
      '请检查</think>是否存在。',
      '回复里出现了</think>怎么办',
      '解析器碰上</think>直接报错。',
      'Split on </think> to get the answer.',
      '```xml\n<think>a</think>\n```',
      '<details>\n\nOpen.\n\n</details>',
    ],
  },
  'accidental-emphasis': {
    mended: [
      ['(a+b)*c and 3*-2', '(a+b)\\*c and 3\\*-2'],
      ['Pass **kwargs; 2**10 is 1024', 'Pass \\*\\*kwargs; 2\\*\\*10 is 1024'],
      ...['IP 192.168.**.**，生日 1990-**-**', 'Skip **/test/** here'].map(starred),
      ['疗程3天~~5天，每次5mg~~10mg', '疗程3天\\~\\~5天，每次5mg\\~\\~10mg'],
      ...['甲：______，乙：______', '甲：___，乙：___'].map((text) => [text, text.replaceAll('_', '\\_')]),
      ['Use \\. for a dot', 'Use \\\\. for a dot'],
      ['Match ^\\(\\d+\\)$ here', 'Match ^\\\\(\\d+\\\\)$ here'],
      ['> 60: full dose', '\\> 60: full dose'],
      ['2**3 + 4**2', '2\\*\\*3 + 4\\*\\*2'],
      ['**2*3*4**', '**2\\*3\\*4**'],
      ['3米*4米*5米', '3米\\*4米\\*5米'],
      ['体积=长*宽*高。*重要*', '体积=长\\*宽\\*高。*重要*'],
      ['张*三、李*四', '张\\*三、李\\*四'],
      ['10.0.*.*', '10.0.\\*.\\*'],
      ...['工资*12*0.8', '每天8小时*5天*4周', '面积为长*宽*高', '底*高/2，长*宽', '2*π*r', '可乐*2，薯条*1'].map(
        starred,
      ),
      ...['质量*加速度，力*距离', '先算单价*套数；再算床位*天数'].map(starred),
      ...['Latte *2, Coke*1', '抽纸*3，收件人：王*明', 'To j***n@ex***.example'].map(starred),
      ['**138***5678**', '**138\\*\\*\\*5678**'],
      starred('户名：*明，手机：138****5678'),
      ['9:00~~12:00，14:00~~18:00', '9:00\\~\\~12:00，14:00\\~\\~18:00'],
      ['In /data/_backup_/db', 'In /data/\\_backup\\_/db'],
      ['Match ^\\d+\\.\\d{2}$ here', 'Match ^\\d+\\\\.\\d{2}$ here'],
      ['find -exec rm {} \\; now', 'find -exec rm {} \\\\; now'],
      ['>5万：总经理\n>1万：总监', '\\>5万：总经理  \n\\>1万：总监'],
      ['> 90 A\n80-90 B\n< 60 F', '\\> 90 A  \n80-90 B  \n< 60 F'],
      ...['今日*ST康美涨停，而*ST海润跌停', '*.a.example and "*"'].map(starred),
      ['Date: __/__/____', 'Date: \\_\\_/\\_\\_/____'],
      ['Call handlers[name](req) now', 'Call handlers[name\\](req) now'],
      ['依据财税[2018](164号)', '依据财税[2018\\](164号)'],
      ['- >30: obese', '- \\>30: obese'],
      ...['尾号****1234的卡向尾号****5678', '138-****-1234 and 139-****-5678'].map(starred),
      ...[
        '*.a.example和*.b.example',
        'user:*:name:*',
        '*/*',
        'logs-*,metrics-*',
        '.*foo.*',
        'A*算法和D*算法',
        'Get*和Set*方法',
      ].map(starred),
      ['C:\\Users\\me\\.ssh', 'C:\\Users\\me\\\\.ssh'],
      ['\\\\nas\\share', '\\\\\\\\nas\\share'],
      ['src\\main\\.env', 'src\\main\\\\.env'],
      ['C:\\code\\_build', 'C:\\code\\\\\\_build'],
      ['D:\\new_mill\\_old', 'D:\\new_mill\\\\\\_old'],
      ['D:\\#work', 'D:\\\\#work'],
      ['D:\\data\\*.csv', 'D:\\data\\\\\\*.csv'],
      ['**C:\\Users\\me\\** is it', '**C:\\Users\\me\\\\** is it'],
      ['>= 18 years', '\\>= 18 years'],
      ['- >28 肥胖\n- > $5', '- \\>28 肥胖\n- \\> $5'],
      ['>90 A\n<60 F', '\\>90 A  \n<60 F'],
      ['Use __declspec(a) or __attribute__((b))', 'Use \\_\\_declspec(a) or \\_\\_attribute\\_\\_((b))'],
      ['See __RO_LIMIT__', 'See \\_\\_RO_LIMIT\\_\\_'],
      ['*/5 * * * * and\n\n* * * * * /bin/run', '*/5 * * * * and\n\n\\* \\* \\* \\* \\* /bin/run'],
    ],
    quiet: [
      '第 *3* 条，**a**/**b**, *his*/*her*, 1**st**',
      '金额**100元**，金额**200元**',
      '小王**必须**去，把这张**图片**和那张**表格**带上',
      '**10**-**20**, *Plan A* and *Plan B*, **.env and src/**',
      'C:\\Users\\me, C:\\\\Users\\\\me\\\\.ssh and `C:\\me\\.ssh`',
      'super().\\_\\_init\\_\\_() and a .\\* b',
      '**bob@a.example**, **@bob**.example, 姓名：**张三**，电话：**1**',
      '原价~~199~~99',
      '`\\d+\\.\\d`, \\d+\\\\.\\d and \\delta\\.',
      '**john.doe**@a.example, 北京市**区块链**大会',
      '点击[这里](链接), see [the report](link) and docs[here](https://a.example)',
      'Answer A:\\*not\\* this, at mill\\.example',
      '__bold words__ and 5 * 3 * 2',
      '`2*3*4` and $a*b*c$',
      '* * *',
      '> 90 points is a pass',
      '- > 1. Pack',
      '1. > 2024年12月，他说',
      '- > 28 mills\n  > are left',
      'At https://**team**.a.example',
    ],
  },
  'runaway-link': {
    mended: [
      [
        '见https://a.example/x。或（https://b.example）',
        `见${link('https://a.example/x')}。或（${link('https://b.example')}）`,
      ],
      [
        '官网https://a.example，见[文档](https://b.example/2)。',
        `官网${link('https://a.example')}，见[文档](https://b.example/2)。`,
      ],
      [
        `见https://a.example，或${link('https://b.example')}。`,
        `见${link('https://a.example')}，或${link('https://b.example')}。`,
      ],
      ['访问https://a.example/即可', `访问${link('https://a.example/')}即可`],
      ['https://a.example/报告.pdf下载', `${link('https://a.example/报告.pdf')}下载`],
      ['https://a.example/wiki/杭州，好', `${link('https://a.example/wiki/杭州')}，好`],
      ['https://a.example/手册（新版）.pdf，好', `${link('https://a.example/手册（新版）.pdf')}，好`],
      ['https://a.example/x（备用）或下载', `${link('https://a.example/x')}（备用）或下载`],
      ['See https://a.example/7h_.', 'See [https://a.example/7h\\_](https://a.example/7h_).'],
      ['https://a.example/7h_，好', '[https://a.example/7h\\_](https://a.example/7h_)，好'],
      ['**https://a.example/x**，好', `**${link('https://a.example/x')}**，好`],
    ],
    quiet: [
      'https://a.example/?q=天气 查询',
      'https://a.example/2024年报/a',
      'https://a.example/A—B',
      'https://a.example/【通知】放假.pdf',
      '_See https://a.example/x_ now',
      '[看](https://a.example)，好',
    ],
  },
  'unclosed-emphasis': {
    mended: [
      ['原价~~¥199~~，现价¥99', '原价 [~¥199~]，现价¥99'],
      ['涨了**50%**的人', '涨了**50%** 的人'],
      ['前面**（括号）**，好', '前面 **（括号）**，好'],
      ['- **Name: **Sam\n- ** 标题**', '- **Name:** Sam\n- **标题**'],
      ['***重要：***明天 *注意：*后天', '***重要***：明天 *注意*：后天'],
    ],
    quiet: [
      'x ** 2 and y ** 3',
      '**kwargs and **opts; 2 ** 8',
      '王**，李**',
      '涨10%~~20%~~30%',
      '至 zh***@1**.example，户名：**明，开户行：**银行',
      '张**（男）和李**（女）',
      '好~~再见！~~拜',
      '**a\nb** and **c**',
    ],
  },
  'marker-breaks-markup': {
    mended: [
      ['One **[MSG]** two', 'One', 'two'],
      ['_Set my_var now[MSG]and go_', '_Set my_var now_', '_and go_'],
      ['***a[MSG]b***', '***a***', '***b***'],
      ['[a[MSG]b](https://a.example) c', '[ab](https://a.example)', 'c'],
      ['|a|b|\n|-|-|\n|1|2|\n[MSG]\n|3|4|', 'a / b\n\n- **1**: 2', 'a / b\n\n- **3**: 4'],
    ],
    quiet: ['**a**[MSG]**b**', '_See a[1] now_[MSG]_Bye_', '2*3[MSG]4*5', '好的~~[MSG]再见~~'],
  },
  'marker-typo': { mended: [['好。【MSG】Done.[msg]Bye', '好。', 'Done.', 'Bye']], quiet: ['`【MSG】`'] },
};

describe.each(Object.entries(MENDS))('%s', (id, { mended, quiet }) => {
  const findingsIn = (text) => check(text, { kind: 'reply' }).filter(({ rule }) => rule === id);
  const off = { rules: { [id]: 'off' } };

  it.each(mended)('mends %j, as its quick fixes do', (text, ...sent) => {
    expect(read(text)).toEqual(sent.map(readingOf));
    expect(textsOf(text.replaceAll('\n', '\r\n'))).toEqual(textsOf(text));
    expect(textsOf(text, off)).not.toEqual(textsOf(text));
    expect(fix(text, { kind: 'reply' })).toBe(text);

    let fixed = text;
    for (let finding; (finding = findingsIn(fixed)[0]);) fixed = applyEdits(fixed, finding.fixes[0].edits);
    expect(read(fixed, off)).toEqual(sent.map(readingOf));
  });

  it.each(quiet)('leaves %j', (text) => {
    expect(findingsIn(text)).toEqual([]);
    expect(textsOf(text)).toEqual(textsOf(text, off));
  });
});

it.each(['a【MSG】b', '**a[MSG]b**'])('a literal bot sends %j unmended', (text) => {
  const { changes } = deliver(text, { chunking: { mode: 'literal', minChunkSize: 0 } });
  expect(changes.filter(({ kind }) => kind === 'repair')).toEqual([]);
});

it('finds a near miss of a marker in the text that a bare address swallows', () => {
  const rulesOf = (text) => check(text, { kind: 'reply' }).map(({ rule }) => rule);
  expect(rulesOf('见https://a.example/1。【MSG】好的')).toEqual(['runaway-link', 'marker-typo']);
  expect(rulesOf('见https://a.example/1，写`【MSG】`即可')).not.toContain('marker-typo');
});

it('does not split at what may be a placeholder', () => {
  expect(textsOf('Put [msg] here.')).toEqual(['Put [msg] here.']);
});

it('records only what it touched', () => {
  expect(deliver('<think>a</think>It is 2*3*4.').changes).toEqual([
    { kind: 'reasoning', start: 0, end: 16, text: '' },
    { kind: 'repair', start: 23, end: 26, text: '\\*3\\*' },
  ]);
});
