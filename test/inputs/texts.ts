export const PROSE = 'The night bus leaves from the square and calls at every stop.';
export const GLUED = `${PROSE}\n---\nNext\n`;
export const MENDED = `${PROSE}\n\n---\nNext\n`;

/** "我们的门店在九点开门。" */
export const GBK_SENTENCE = Buffer.from('ced2c3c7b5c4c3c5b5ead4dabec5b5e3bfaac3c5a1a3', 'hex');

export const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');

export const assistant = (content) => ({ role: 'assistant', content });
export const jsonLines = (...records) =>
  records.map((record) => `${typeof record === 'string' ? record : JSON.stringify(record)}\n`).join('');
