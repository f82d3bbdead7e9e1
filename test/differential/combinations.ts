// Every operator, function and format on every kind of value.
const words = (text) => text.trim().split(/\s+/);
const product = (...lists) =>
  lists.reduce((all, list) => all.flatMap((row) => list.map((item) => [...row, item])), [[]]);

const GO_VALUES = words('.s .e .t .i .n .z .big .f .g .w .tiny .yes .null .l .none_ .m "42" 1 0.5 1e21');
const GO_TIMES = [0, 1, 2].map((index) => `(toDate "2006-01-02T15:04:05Z07:00" (index .alerts_at ${index}))`);
const GO_LAYOUT = words(
  '2006 06 1 01 Jan January Janx 2 02 _2 __2 002 _2006 Mon Monday 15 3 03 4 04 5 05 PM pm MST .000 .999 ,00 .0001 Z07 Z0700 Z07:00 -07 -0700 -07:00:00 年 7',
);

export const go = [
  ...product(words('len not print println html js urlquery toUpper toLower trim toJson'), GO_VALUES).map(
    ([name, value]) => `{{ ${name} ${value} }}`,
  ),
  ...product(words('eq ne lt le gt ge and or print index'), GO_VALUES, GO_VALUES).map(
    (parts) => `{{ ${parts.join(' ')} }}`,
  ),
  // Go refuses a bound that comes out of a map of interfaces, but takes it from a struct. A sample may stand for either.
  ...product(GO_VALUES, words('0 1 -1 3 "a"'), words('1 3 99')).map((parts) => `{{ slice ${parts.join(' ')} }}`),
  ...product(['', ...words('- + 0 # -0 +0'), ' '], ['', '8', '.2', '9.3', '.0'], [...'vsdqfegGxXobctT'], GO_VALUES).map(
    ([flags, size, verb, value]) => `{{ printf "%${flags}${size}${verb}|" ${value} }}`,
  ),
  ...product(
    words('if with range'),
    GO_VALUES.filter((value) => value !== '.big'),
  ).map(([keyword, value]) => `{{ ${keyword} ${value} }}y{{ else }}n{{ end }}`),
  ...product(GO_TIMES, GO_LAYOUT, GO_LAYOUT).map(([time, first, second]) => `{{ ${time}.Format "${first}${second}" }}`),
  ...product(
    GO_TIMES,
    words('UTC String Unix UnixMilli Year Month Weekday YearDay Day Hour Minute Second Nanosecond IsZero'),
  ).map(([time, method]) => `{{ ${time}.${method} }}`),
  ...product(GO_TIMES, GO_TIMES, ['', ...words('.Hours .Seconds .Milliseconds')]).map(
    ([a, b, method]) => `{{ (${a}.Sub ${b})${method} }}`,
  ),
  ...product(GO_TIMES, words('Add Round Truncate'), words('0 1 1500 25e5 1e9 9e10 36e11 -864e11')).map(
    ([time, method, amount]) => `{{ $t := ${time}.${method} ${amount} }}{{ $t }} {{ $t.Sub ${time} }}`,
  ),
];

const SPRIG_VALUES = [
  ...words('.s .e .t .i .n .z .f .w .yes .null .l .none_ .words .m "42" "010" "08" "1.50" "1.0" "1e3" "l" 3 -2.5'),
  '(add 1 2)',
];
const SPRIG_UNARY =
  words(`upper lower trim title quote squote cat b64enc toString toJson empty int int64 atoi float64 add1
  floor ceil list first last rest initial reverse compact uniq sortAlpha until dict`);
const SPRIG_BINARY =
  words(`trimAll trimPrefix trimSuffix contains hasPrefix hasSuffix repeat trunc abbrev quote cat indent
  nindent join splitList split regexMatch regexFind default coalesce add sub mul div mod max min round append prepend has dict
  get hasKey`);

export const sprig = [
  ...product(SPRIG_UNARY, SPRIG_VALUES),
  ...product(SPRIG_BINARY, SPRIG_VALUES, SPRIG_VALUES),
  ...product(['substr'], words('-1 0 2 99'), words('-1 0 5 99'), words('.s .e')),
  ...product(
    words('replace regexReplaceAll ternary plural'),
    words('"" "l" .s 1'),
    words('"" .s 1'),
    words('"" .s 1 .yes .null'),
  ),
].map((parts) => `{{ ${parts.join(' ')} }}`);

const ALERT_PARTS =
  words(`$.Status $.Receiver $.ExternalURL $.Alerts $.Alerts.Firing $.Alerts.Resolved $.GroupLabels $.CommonAnnotations
  .Status .StartsAt .EndsAt .GeneratorURL .Labels .Labels.a .Labels.absent .Labels.SortedPairs .Labels.SortedPairs.Names
  .Labels.Values .Annotations.summary .ExternalURL .Alerts`);
const ALERT_CALLS = [
  ...words('print len not empty toUpper toLower safeHtml html urlquery quote first stringSlice .Labels.Remove'),
  ...['join ", "', 'match "^f"', 'reReplaceAll "(.)i" "${1}I"', 'default "none"', 'eq "firing"', 'printf "%s"'],
];

export const alertmanager = product(ALERT_PARTS, ALERT_CALLS).map(
  ([part, call]) => `{{ range .Alerts }}{{ ${part} | ${call} }};{{ end }}`,
);

const PYTHON_VALUES = words(`s e t i n z big f g w tiny yes null l none_ words m rows (1,2) '42' '-1.5' 2 0.5 -3.5`);
const SMALL = PYTHON_VALUES.filter((value) => value !== 'big');
const FILTERS =
  words(`abs capitalize center(9) count default('d') default('d',true) dictsort e filesizeformat filesizeformat(true) first float format(1)
  indent indent(2,true,true) int int(7,16) items|list join join('-') last length list lower max min replace('l','L',1) reverse|list round round(1) round(-1)
  round(1,'ceil') round(0,'floor') select|list reject('string')|list sort sort(true) string striptags sum title tojson tojson(2) trim trim('H界') truncate(8,leeway=0)
  truncate(8,true,'…',0) unique|list upper urlencode wordcount wordwrap(6) batch(2)|list batch(2,0)|list slice(2)|list slice(2,0)|list map('string')|list`);
const TESTS = words(
  'defined undefined none boolean integer float string mapping true false number sequence iterable callable lower upper even odd divisibleby(2) in(l) eq(42) gt(1)',
);
const METHODS =
  words(`upper() lower() title() capitalize() strip() lstrip('H') rstrip('界') split() split(',') split(None,1) rsplit(None,1) rsplit('l',1) splitlines()
  partition(',') rpartition('l') find('界') rfind('l') index('l') count('l') count('') startswith(('H','4')) endswith('界') center(20,'*') center(7) ljust(5) rjust(5,'0') zfill(6)
  isdigit() isalpha() isalnum() isspace() islower() isupper() replace('','-') replace('','-',2) join(words) removeprefix('He') removesuffix('界')`);
const BOUNDS = ['', ...words('0 1 -1 -2 9 -9')];

export const jinja = [
  ...product(PYTHON_VALUES, FILTERS).map(([value, filter]) => `{{ (${value})|${filter} }}`),
  ...product(PYTHON_VALUES, TESTS).map(([value, test]) => `{{ (${value}) is ${test} }}`),
  ...product(words(`s e t '42' '-1.5'`), METHODS).map(([value, method]) => `{{ ${value}.${method} }}`),
  ...product(SMALL, [...words('+ - * / // % ~ == != < >= in and or'), 'not in'], SMALL).map(
    ([a, operator, b]) => `{{ (${a}) ${operator} (${b}) }}`,
  ),
  ...product(words('i n z w yes 2'), words('n z yes 2 3')).map(([a, b]) => `{{ ${a} ** ${b} }}`),
  ...product(['', ...words('- + 0 #'), ' '], ['', '8', '.2', '9.3', '.0'], [...'srdfegGxo'], PYTHON_VALUES).map(
    ([flags, size, type, value]) => `{{ '%${flags}${size}${type}|' % (${value},) }}`,
  ),
  ...product(['', ...words('< ^ *> + 0 *=')], ['', ...words('8 , .2 12,.3 .0')], ['', ...'sdfegx%'], PYTHON_VALUES).map(
    ([flags, size, type, value]) => `{{ '{:${flags}${size}${type}}|'.format(${value}) }}`,
  ),
  ...product(words('s l'), BOUNDS, BOUNDS, ['', '2', '-1', '-2']).map(
    ([value, ...bounds]) => `{{ ${value}[${bounds.join(':')}] }}`,
  ),
];

const GAPS = ['', ' ', '\n', '\r\n  ', 'a ', ' \n\n\t'];
const TAGS = [
  '{% set a = 1 %}',
  '{%+ set a = 1 +%}',
  '{%- set a = 1 -%}',
  '{# c #}',
  '{#+ c +#}',
  '{{ i }}',
  '{% raw %}\n  {% endraw %}',
];

/** With trim_blocks, lstrip_blocks and autoescape. */
export const configured = [
  ...product(GAPS, TAGS, GAPS, TAGS, GAPS).map((parts) => `${parts.join('')}.`),
  ...product(words('t words m (t|safe) (t|e)'), FILTERS).map(([value, filter]) => `{{ ${value}|${filter} }}`),
];
