import type { Target } from './target';

/** The Cloud API. The caller adds `to`. Meta names no unit for its limit; UTF-16 is the safe side. */
export const whatsapp: Target = {
  label: 'WhatsApp',
  platform: ['WhatsApp', 'WhatsApp'],
  use: ['A text message of the Cloud API', 'Cloud API 的文本消息'],
  look: { brand: '#1daa61', shape: 'round', light: ['#efeae2', '#ffffff'], dark: ['#0b141a', '#202c33'] },
  draws: ['bold', 'quote', 'emphasis', 'strikethrough', 'inline-code', 'code', 'newline'],
  dialect: { printer: 'whatsapp' },
  limits: [{ max: 4096, unit: 'utf16' }],
  payload: ({ text, hidesPreviews }) => ({
    messaging_product: 'whatsapp',
    type: 'text',
    text: { body: text, ...(hidesPreviews && { preview_url: false }) },
  }),
  rate: { perMinute: 10 },
};
