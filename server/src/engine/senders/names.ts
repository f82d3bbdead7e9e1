// The editor's client takes this file too, so it imports nothing that has weight.
import type { Say } from '../text/locale';

/** Who posts a text. All but `chatmd` post it as it is. */
export const SENDER_IDS = [
  'chatmd',
  'direct',
  'alertmanager',
  'grafana',
  'nightingale',
  'prometheus-alert',
  'prometheus-webhook-dingtalk',
] as const;
export type SenderId = (typeof SENDER_IDS)[number];

const NAMES: Record<SenderId, [english: string, chinese?: string]> = {
  chatmd: ['Chat Markdown'],
  direct: ['Your program', '你的程序'],
  alertmanager: ['Alertmanager'],
  grafana: ['Grafana'],
  nightingale: ['Nightingale', '夜莺'],
  'prometheus-alert': ['PrometheusAlert'],
  'prometheus-webhook-dingtalk': ['prometheus-webhook-dingtalk'],
};

/** As it stands at the start of a sentence. Pass a Chinese sentence that holds it through `closedUp`. */
export function senderName(sender: SenderId, say: Say): string {
  const [english, chinese = english] = NAMES[sender];
  return say(english, chinese);
}

export const isDirect = ({ sender }: { sender: SenderId }): boolean => sender !== 'chatmd';
