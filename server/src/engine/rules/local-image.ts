import { referencesOf } from '../markdown/references';
import { platformName, TARGETS } from '../targets';
import { closedUp } from '../text/locale';
import { perSegment } from '../markdown/per-segment';
import { problem } from './problem';
import type { Rule } from './rule';

// An image with a template tag in it gets its address only when the template is rendered.
const images = perSegment(/!\[/, (segment) =>
  segment
    .nodesInProse(/!\[/)
    .filter((node) => node.type === 'image' && segment.masked.slice(node.start, node.end) === segment.source(node)),
);

const SPACED_PATH = /!\[[^[\]\r\n]*\]\(([^()\s<"]+ [^()\r\n"]*\.[a-z]{3,4})\)/gi;

/** With a space in its path, an image is only text to Markdown. */
const spacedImages = perSegment(/!\[/, (segment) =>
  Array.from(segment.masked.matchAll(SPACED_PATH), ({ index, 0: source, 1: url }) => ({
    start: index,
    end: index + source.length,
    url,
  })).filter((image) => segment.isText(image.start) && segment.source(image).includes(`(${image.url})`)),
);

export const localImage: Rule<'local-image'> = {
  id: 'local-image',
  summary: 'An image that the target cannot load.',
  severity: 'warning',
  scope: 'reply',
  check(parsed) {
    const { settings, say } = parsed.env;
    const { pictures } = TARGETS[settings.target];
    const label = platformName(settings.target, say);
    if (!pictures) return [];
    const referenced = referencesOf(parsed)
      .references.filter(({ type }) => type === 'imageReference')
      .map((reference) => ({ ...reference, url: reference.definition.url }));
    const message =
      say(`${label} cannot load this image. `, closedUp(`${label} 无法加载这张图片。`)) + say(...pictures.advice);
    return [...images(parsed), ...spacedImages(parsed), ...referenced]
      .filter(({ url = '' }) => !pictures.loads.test(url))
      .map((image) => problem(image, message));
  },
};
