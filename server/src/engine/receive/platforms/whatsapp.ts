// The Cloud API's text messages.
import { noText, textIn, type Receiver } from '../request';

const target = 'whatsapp';

export const whatsapp: Receiver = {
  recognises: (body) => body.messaging_product === 'whatsapp' && 'text' in body,
  read(body) {
    const texts = textIn(body, [], ['text', 'body'], { target }, { max: 4096, unit: 'codepoints' });
    // A read receipt has a status and no type.
    const isEmpty = texts.length === 0 && (body.type ?? 'text') === 'text' && !('status' in body);
    return { target, texts, faults: (say) => (isEmpty ? [noText(['text', 'body'], target, say)] : []) };
  },
};
