// The addresses of the user's test groups. They are typed in and kept in the editor's secret storage, and nowhere else.
import { type SecretStorage, window } from 'vscode';
import { closedUp, destinationOf, platformName, TARGET_IDS, type TargetId } from '../../../server/src/protocol';
import { locale, say } from '../locale';
import { reasonOf } from '../reason';

export interface Address {
  to: string;
  secret?: string;
}

const keyOf = (target: TargetId) => `testAddress.${target}`;

const HINTS: Partial<Record<TargetId, string>> = {
  telegram: 'https://api.telegram.org/botTOKEN/sendMessage?chat_id=ID',
  'telegram-rich': 'https://api.telegram.org/botTOKEN/sendRichMessage?chat_id=ID',
  'slack-markdown': 'https://slack.com/api/chat.postMessage?channel=ID',
  whatsapp: 'https://graph.facebook.com/VERSION/PHONE_ID/messages?to=NUMBER',
};

export class Addresses {
  constructor(private readonly secrets: SecretStorage) {}

  async stored(target: TargetId): Promise<Address | undefined> {
    const text = await this.secrets.get(keyOf(target));
    return text === undefined ? undefined : (JSON.parse(text) as Address);
  }

  /** Undefined if the user gives up, which keeps the address that there was. */
  async ask(target: TargetId): Promise<Address | undefined> {
    const platform = platformName(target, say);
    const title = say(`Your test group on ${platform}`, closedUp(`你在 ${platform} 上的测试群`));
    const input = async (prompt: string, placeHolder: string | undefined, check: (text: string) => Address) => {
      const validateInput = (text: string) => whyUnusable(check(text.trim()), target);
      const box = { title, prompt, placeHolder, validateInput, password: true, ignoreFocusOut: true };
      return (await window.showInputBox(box))?.trim();
    };

    const where = say(
      "Paste its webhook address. It is kept in VS Code's secret storage.",
      '请粘贴它的 Webhook 地址。地址保存在 VS Code 的密钥存储中。',
    );
    // The token is asked for next, so any will do for checking the address.
    const to = await input(where, HINTS[target], (text) => ({ to: text, secret: '-' }));
    if (to === undefined) return undefined;
    const prompts = {
      token: say("Paste the bot's token.", '请粘贴机器人的令牌。'),
      signature: say("Paste the robot's signing secret, or leave this empty.", '请粘贴机器人的加签密钥；没有则留空。'),
    };
    const { secret: kind } = destinationOf({ to, target, secret: '-' }).webhook;
    const secret = kind ? await input(prompts[kind], undefined, (text) => ({ to, secret: text })) : '';
    if (secret === undefined) return undefined;
    await this.secrets.store(keyOf(target), JSON.stringify({ to, secret }));
    return { to, secret };
  }

  async forget(): Promise<void> {
    for (const target of TARGET_IDS) await this.secrets.delete(keyOf(target));
    void window.showInformationMessage(say('No test address is stored now.', '已清除全部测试地址。'));
  }
}

function whyUnusable(address: Address, target: TargetId): string | undefined {
  try {
    destinationOf({ ...address, target, locale });
    return undefined;
  } catch (error) {
    return reasonOf(error);
  }
}
