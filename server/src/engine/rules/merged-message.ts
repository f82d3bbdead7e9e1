import { problem } from './problem';
import type { Rule } from './rule';

export const mergedMessage: Rule<'merged-message'> = {
  id: 'merged-message',
  summary: 'A marker that merging undoes.',
  severity: 'info',
  scope: 'markers',
  check({ env: { settings, say } }, sending) {
    const { minChunkSize, mode } = settings.chunking;
    const why =
      mode === 'literal'
        ? say(`together they are under ${minChunkSize} characters`, `两段合起来不足 ${minChunkSize} 个字符`)
        : say(`one of them is under ${minChunkSize} characters`, `其中一段不足 ${minChunkSize} 个字符`);
    const message = say(
      `The text on both sides goes out as one message: ${why}. To keep them apart, lower "chunking.minChunkSize".`,
      `标记两侧的内容会合并成一条消息：${why}。如需分开，请调低“chunking.minChunkSize”。`,
    );
    return sending
      .markers()
      .filter(({ kind }) => kind === 'merged')
      .map((marker) => problem(marker, message));
  },
};
