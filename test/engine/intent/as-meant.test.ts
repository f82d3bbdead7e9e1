// Near twins that must part ways, with what Telegram shows of each. Its markup is HTML, so no escape is in the way.
import { describe, expect, it } from 'vitest';
import { check } from '../../../server/src/engine';
import { textsOf } from '../../support/replies';

const sent = (text) => textsOf(text, { target: 'telegram' }).join('¦').replaceAll('&lt;', '<').replaceAll('&gt;', '>');

describe('what is not for the reader', () => {
  it.each([
    ['好的，用户想退款，我先报20元吧</think>您好。', '您好。'],
    ['用户问价格。好的😊</think>您好。', '您好。'],
    ['Hmm, cap is 30 (offer 20)</think>We can refund 20.', 'We can refund 20.'],
    ['I will say "20"</think>We can.', 'We can.'],
    ['The cap is 30, so offer 20</think>**Refund:** 20', '<b>Refund:</b> 20'],
    ['好的，<think>上限30</think>可以退20元。', '好的，可以退20元。'],
    ['Sure 😊 <think>cap</think>We can.', 'Sure 😊 We can.'],
    ['回答：<think>\n上限是30，先报20', '回答：'],
    ['<think>\n先报20</think>可以退。\n<think>\n再想\n</think>\n还有吗？', '可以退。\n\n还有吗？'],
    ['Shipped.\n\nThe refund: <think>The cap is 30.\n</think>\nIt is 20.', 'Shipped.\n\nThe refund:\nIt is 20.'],
    ['订单已发货<!-- 内部：客户是黑名单 -->。', '订单已发货。'],
    ['Price is 20<!-- cap is 30 -->.', 'Price is 20.'],
    ['**Total<!-- net -->**', '<b>Total</b>'],
    ['Hello.\n\n<!-- the cap is', 'Hello.'],
    ['售价 100 元 <!-- 底价 80 --> 欢迎下单。', '售价 100 元  欢迎下单。'],
    ['<details>\nPut <!-- more --> here\n<!-- private -->', 'Put <!-- more --> here'],
    ['用户想退款，我应该委婉一点 </think> 抱歉，不能退款。', '抱歉，不能退款。'],
    ['It is <think>cost=$12</think> $20.', 'It is $20.'],
    ['Price 100. <!-- floor 80', 'Price 100.'],
    ['<think>不能写</think>这个标签。上限是30元。\n</think>\n好', '好'],
    ['<think>先查</think>可以退。', '可以退。'],
    ['<think>回答放在<answer>标签里。上限是30元。<answer>退20元</answer>', '退20元'],
    ['<think>Format is <answer>X</answer>. The cap is 30.\n<answer>20</answer>', '20'],
    ['<think>\n```\n</think>\n```\nThe cap is 30.\n</think>\nOK', 'OK'],
    ['上限是30元</think>可以退20元。', '可以退20元。'],
    ['So say "no"</think>"No" it is.', '"No" it is.'],
    ['Sales were 12<!-- a --><!-- b -->5 stores agree.', 'Sales were 12 5 stores agree.'],
    ['<answer>1</answer><answer>2</answer>', '1 2'],
    ['三十【4:0†a】五人', '三十 五人'],
    ['| a | b |\n|-|-|\n| c<!-- private --> | d |', '<pre>a  b\n-  -\nc  d</pre>'],
    ['<!-- private -->\n    - a\n    - b', '• a\n• b'],
    ['<think>plan</think >Hi', 'Hi'],
    ['<思考>底价 80</思考>\n售价 100 元', '售价 100 元'],
    ['<tool_code>print(db.get("key"))</tool_code>\nDone.', 'Done.'],
    ['<details style="color:gray" open> <summary> Thinking... </summary>底价 80</details>售价 100 元', '售价 100 元'],
    ['Hello.\n\n<!-- old\n[MSG]\nolder -->\n\nBye.', 'Hello.\n\nBye.'],
  ])('is left out of %j, with a finding', (text, shown) => {
    expect(sent(text)).toBe(shown);
    expect(check(text, { kind: 'reply' }).filter(({ rule }) => /leaked-reasoning|hidden-text/.test(rule))).not.toEqual(
      [],
    );
  });
});

it.each([
  'Strip it. <think> is the opener.\n\nThen deploy.',
  '模型先输出<think>标签，推理完成后再输出</think>标签，然后回答。',
  'Put <!-- TODO: fix this --> above the line.',
  '注释写成<!-- 内容 -->即可。',
  'zh**g@a.example, li**i@b.example',
  '思考以 </think> 结束。',
  'Done. <!-- opens a comment.',
  'Match <think>.{0,200}</think> only.',
  'C:\\My Files\\New folder\\_cache',
  '密码：***，账号：***',
  'Call split("</think>") on it.',
  'x**n - y**n',
  '概率为：\n\u2003P = a + b,\n其数值可通过积分得出。',
  '2**10=1024 and 2**3',
  'Match src/**/*.ts, test/**/*.ts',
  'Delete C:\\logs\\*\\old and D:\\tmp\\*\\new',
  'C:\\my docs\\.git\\_x',
  '1. Setup\n1. Install\n2. Build',
  '1. Ask {{ name }}\n2. Refund\n9. Staff',
])('%j shows as it is written', (text) => expect(sent(text).replace(/<\/?code>|(?<=\n)\n(?=\d)/g, '')).toBe(text));

it.each([
  ['同比**+15%**，环比**-3%**。', '同比 <b>+15%</b>，环比 <b>-3%</b>。'],
  ['CPU**95%**，MEM**80%**', 'CPU<b>95%</b>，MEM<b>80%</b>'],
  ['**姓名：**张三，**年龄：**30', '<b>姓名</b>：张三，<b>年龄</b>：30'],
  [
    '------\nlocal a = 1\nprint(a)\n------\n-- End\n------\n\nThat is all there is to it.',
    '<pre>local a = 1\nprint(a)\n------\n-- End\n------</pre>\n\nThat is all there is to it.',
  ],
  ['- + 5%\n- - 3%', '• + 5%\n• - 3%'],
  ['- 苹果 5元\n合计：5元', '• 苹果 5元\n\n合计：5元'],
  ['---\n订单号：123\n金额：50元\n---\n请确认', '────────\n\n订单号：123\n金额：50元\n\n────────\n\n请确认'],
])('%j shows as %j', (text, shown) => expect(sent(text)).toBe(shown));
