// Telling the name of a site from that of a file. The endings are those of the DNS and of file formats.

/** Top-level domains that are more often the extensions of files. */
const SHARED_ENDINGS = 'md|sh|py|rs|pl|pm|cc|so|ps|tf|mk|ml|zip|mov';
/** Any other ending of two letters is taken for a country's. */
const FILE_ENDINGS = `${SHARED_ENDINGS}|js|ts|go|rb|cs|kt|hs|db|gz`;
const GENERIC_ENDINGS =
  'com|org|net|edu|gov|mil|int|info|biz|app|dev|xyz|top|site|online|shop|store|cloud|bank|example';

/** `NOTES.md` or `bin/deploy.sh`, but not `docs.rs/serde`. */
export const FILE_LIKE_A_SITE = new RegExp(
  String.raw`(?<![\w./~@:-])(?!www\.)[\w./~-]*[\w-]\.(?:${SHARED_ENDINGS})(?![\w/@-]|\.\w)`,
  'gi',
);

const NAMED_HOST = new RegExp(
  String.raw`(?:https?://|\bwww\.)([\p{L}\p{N}.-]+)|(?<![\w./-])((?:[a-z\d-]+\.)+(?:${GENERIC_ENDINGS}|(?!${FILE_ENDINGS})[a-z]{2})|\d{1,3}(?:\.\d{1,3}){3})(?![\w-]|\.\w)`,
  'giu',
);

const hostOf = (url: string): string | undefined =>
  URL.canParse(url) ? new URL(url).hostname.replace(/^www\.|\.$/g, '') : undefined;

/** The host that `url` leads to, if `label` names only others. A site's subdomains count as that site. */
export function hiddenHost(label: string, url: string): string | undefined {
  const named = Array.from(label.matchAll(NAMED_HOST), (match) => hostOf(`http://${match[1] ?? match[2] ?? ''}`) ?? '');
  const real = named.length > 0 ? hostOf(url.replace(/^(?:\/\/|mailto:)/i, 'https://')) : undefined;
  return real && !named.some((host) => `.${real}`.endsWith(`.${host}`) || host.endsWith(`.${real}`)) ? real : undefined;
}
