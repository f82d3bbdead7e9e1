import { descendants } from '../markdown/node';
import { referencesOf } from '../markdown/references';
import { TARGETS } from '../targets';
import { perSegment, problem, type Rule } from './rule';

const LOADABLE = /^(?:https?:\/\/|@)/i;

// An image with a template tag in it gets its address only when the template is rendered.
const images = perSegment((segment) =>
  descendants(segment.prose(/!\[/).flatMap((block) => segment.inline(block))).filter(
    (node) => node.type === 'image' && segment.masked.slice(node.start, node.end) === segment.source(node),
  ),
);

export const localImage: Rule<'local-image'> = {
  id: 'local-image',
  summary: 'An image that DingTalk cannot load.',
  severity: 'warning',
  scope: 'reply',
  proseOnly: true,
  check(reading) {
    const { settings, say } = reading.setup;
    if (!TARGETS[settings.target].syntax) return [];
    const referenced = referencesOf(reading.document)
      .references.filter(({ type }) => type === 'imageReference')
      .map((reference) => ({ ...reference, url: reference.definition.url }));
    const message = say(
      'DingTalk cannot load this image. Upload it, and use its http(s) address or its @ media id.',
      '钉钉无法加载这张图片。请先上传，再使用它的 http(s) 地址或 @ 开头的 media id。',
    );
    return [...images(reading), ...referenced]
      .filter(({ url = '' }) => !LOADABLE.test(url))
      .map((image) => problem(image, message));
  },
};
