// The functions of each alerting program, by name. One that has no imitation here stays a placeholder.
import type { ProgramId } from '../../template';

const names = (list: string): string[] => list.trim().split(/\s+/);

const FIRST = names('toUpper toLower title join match reReplaceAll safeHtml stringSlice');

const ALERTMANAGER = [
  ...FIRST,
  ...names(`trimSpace date tz since humanizeDuration safeUrl urlUnescape now toJson list append dict toDate mustToDate
  base64encode base64decode routeLabels`),
];

const SPRIG = names(`
  abbrev abbrevboth add add1 add1f addf adler32sum ago all any append atoi b32dec b32enc b64dec b64enc base bcrypt biggest
  buildCustomCert camelcase cat ceil chunk clean coalesce compact concat contains date dateInZone dateModify date_in_zone
  date_modify decryptAES deepCopy deepEqual default derivePassword dict dig dir div divf duration durationRound empty
  encryptAES env expandenv ext fail first float64 floor fromJson genCA genCAWithKey genPrivateKey genSelfSignedCert
  genSelfSignedCertWithKey genSignedCert genSignedCertWithKey get getHostByName has hasKey hasPrefix hasSuffix hello
  htmlDate htmlDateInZone htpasswd indent initial initials int int64 isAbs join kebabcase keys kindIs kindOf last list
  lower max maxf merge mergeOverwrite min minf mod mul mulf mustAppend mustChunk mustCompact mustDateModify mustDeepCopy
  mustFirst mustFromJson mustHas mustInitial mustLast mustMerge mustMergeOverwrite mustPrepend mustPush mustRegexFind
  mustRegexFindAll mustRegexMatch mustRegexReplaceAll mustRegexReplaceAllLiteral mustRegexSplit mustRest mustReverse
  mustSlice mustToDate mustToJson mustToPrettyJson mustToRawJson mustUniq mustWithout must_date_modify nindent nospace now
  omit osBase osClean osDir osExt osIsAbs pick pluck plural prepend push quote randAlpha randAlphaNum randAscii randBytes
  randInt randNumeric regexFind regexFindAll regexMatch regexQuoteMeta regexReplaceAll regexReplaceAllLiteral regexSplit
  repeat replace rest reverse round semver semverCompare seq set sha1sum sha256sum shuffle snakecase sortAlpha split
  splitList splitn squote sub subf substr swapcase ternary title toDate toDecimal toJson toPrettyJson toRawJson toString
  toStrings trim trimAll trimPrefix trimSuffix trimall trunc tuple typeIs typeIsLike typeOf uniq unixEpoch unset until
  untilStep untitle upper urlJoin urlParse uuidv4 values without wrap wrapWith`);

export const FUNCTION_NAMES: Record<ProgramId, string[]> = {
  alertmanager: ALERTMANAGER,
  grafana: [...ALERTMANAGER, ...names('coll data tmpl time')],
  nightingale: names(`
    escape unescaped urlconvert timeformat timestamp args reReplaceAll match toUpper toLower contains humanize humanize1024
    humanizeDuration humanizeDurationInterface humanizePercentage humanizePercentageH add sub mul div now toString
    formatDecimal first label value strvalue safeHtml title graphLink tableLink sortByLabel stripPort stripDomain toTime
    pathPrefix externalURL parseDuration split join ats mappingAndJoin tagsMapToStr jsonMarshal mapDifference b64enc b64dec
    batchContactsAts batchContactsJoinComma batchContactsJsonMarshal batchContactsAtsInFeishuEmail
    batchContactsAtsInFeishuId`),
  'prometheus-alert': [...FIRST, ...names('GetCSTtime GetTimeDuration GetTime TimeFormat SplitString')],
  'prometheus-webhook-dingtalk': [...FIRST, 'markdown', ...SPRIG],
};

/** For a template whose program is not named: what any of them has, and what Helm and Prometheus add. */
export const ANY_FUNCTION_NAMES = [
  ...Object.values(FUNCTION_NAMES).flat(),
  ...names('toYaml include tpl required humanizeTimestamp query'),
];
