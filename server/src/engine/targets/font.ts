// DingTalk does not document `<font color>`, but its clients draw it and bots rely on that.

const VALUE = String.raw`\s*=\s*(?:"[^"<>\n]*"|'[^'<>\n]*'|[^\s"'<>]+)`;
const OTHERS = String.raw`(?:\s+(?:size|face)${VALUE}){0,2}`;

/** The source of a pattern for the tags that are sent. */
export const FONT_TAG = String.raw`<font${OTHERS}\s+color${VALUE}${OTHERS}\s*>|<\/font\s*>`;
