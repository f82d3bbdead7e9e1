// "Send Test Message": the one thing in the extension that calls another machine.
import { ProgressLocation, window } from 'vscode';
import { closedUp, platformName, Sender, WEBHOOKS, type ShownMessages } from '../../../server/src/protocol';
import { locale, say } from '../locale';
import { reasonOf } from '../reason';
import type { Address, Addresses } from './addresses';

const counted = (count: number) => say(count === 1 ? '1 message' : `${count} messages`, `${count} 条消息`);

export async function sendTestMessage(shown: ShownMessages, addresses: Addresses): Promise<void> {
  const obstacle = whyUnsendable(shown);
  if (obstacle) {
    void window.showInformationMessage(obstacle);
    return;
  }
  const send = say('Send', '发送');
  const change = say('Change Address…', '更换地址…');
  const detail =
    say('Everyone in your test group will see this.', '测试群里的所有人都会看到。') +
    (shown.isUnfilled
      ? say(' Some tags have no value, and go as they are shown.', '部分标签没有值，会按显示的样子发出。')
      : '');
  let address = (await addresses.stored(shown.target)) ?? (await addresses.ask(shown.target));
  while (address) {
    const messages = address.secret ? (shown.signed ?? shown.messages) : shown.messages;
    const [count, { host }] = [counted(messages.length), new URL(address.to)];
    const question = say(`Send ${count} to ${host}?`, `要向 ${host} 发送 ${count}吗？`);
    const answer = await window.showInformationMessage(question, { modal: true, detail }, send, change);
    if (answer === send) await post({ ...shown, messages }, address);
    address = answer === change ? await addresses.ask(shown.target) : undefined;
  }
}

function whyUnsendable({ target, messages }: ShownMessages): string | undefined {
  const platform = platformName(target, say);
  if (!WEBHOOKS.some(({ targets }) => targets.includes(target)))
    return say(
      `${platform} has no webhook to send a test message to.`,
      closedUp(`${platform} 没有可发送测试消息的 Webhook。`),
    );
  if (messages.length === 0 || messages.some(({ payload }) => !payload))
    return say('The preview shows no message to send.', '预览中没有可发送的消息。');
  return undefined;
}

async function post({ target, messages }: ShownMessages, address: Address): Promise<void> {
  const { host } = new URL(address.to);
  const title = say(`Sending to ${host}`, `正在向 ${host} 发送`);
  try {
    await window.withProgress(
      { title, location: ProgressLocation.Notification, cancellable: true },
      (progress, token) => {
        const stop = new AbortController();
        token.onCancellationRequested(() => stop.abort());
        const onSent = (sent: number) =>
          progress.report({ message: `${sent} / ${messages.length}`, increment: 100 / messages.length });
        const onWait = (seconds: number) => {
          const wait = Math.ceil(seconds);
          if (wait > 1)
            progress.report({ message: say(`waiting ${wait} s for the rate limit`, `因频率限制等待 ${wait} 秒`) });
        };
        return new Sender({ ...address, target, locale, signal: stop.signal, onSent, onWait }).send(messages);
      },
    );
    const count = counted(messages.length);
    void window.showInformationMessage(say(`Sent ${count} to ${host}.`, `已向 ${host} 发送 ${count}。`));
  } catch (error) {
    // A notification would cut the reason short, and make links of what the platform answered.
    void window.showErrorMessage(reasonOf(error), { modal: true });
  }
}
