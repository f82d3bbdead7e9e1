// The program that renders a Go template. Where it is not named, it is told from the names that the template uses.
import type { SampleValues } from '../../data';
import type { Caveat } from '../../gaps';
import type { Shape } from '../../shape';
import type { ProgramId, Setup } from '../../template';
import { BUILTINS } from '../builtins';
import { HtmlEscaper } from '../html-escaper';
import { undeclared, type Environment } from '../interpreter';
import type { Program } from '../syntax';
import { Time } from '../time';
import type { Func, Methods } from '../values';
import * as alertmanager from './alertmanager';
import { COMMON } from './common';
import { grafanaFunctions } from './grafana';
import * as nightingale from './nightingale';
import { ANY_FUNCTION_NAMES, FUNCTION_NAMES } from './programs';
import * as prometheusAlert from './prometheus-alert';
import { sprig } from './sprig';

const WITH_ALERTS: (ProgramId | undefined)[] = ['alertmanager', 'grafana', 'prometheus-webhook-dingtalk'];
const IN_LOCAL_TIME = ['now', 'timeformat', 'timestamp', 'GetTime'];

export class Host {
  private readonly isNightingale: boolean;
  private readonly isPrometheusAlert: boolean;
  /** Whether `date` and `title` are Alertmanager's, and not Sprig's. */
  private readonly hasOwnMeanings: boolean;
  /** Whether it reads a webhook body by its JSON keys, and whether by Alertmanager's fields. */
  private readonly readsBody: { asJson: boolean; asFields: boolean };

  /** Throws for a variable that neither the template nor its host declares. */
  constructor(
    private readonly program: Program,
    private readonly setup: Setup,
  ) {
    const { fields, undeclared: variables } = program;
    const is = (id: ProgramId, bySigns: boolean) => (setup.program ? setup.program === id : bySigns);
    const asFields = setup.program
      ? WITH_ALERTS.includes(setup.program)
      : alertmanager.BODY_KEYS.some((key) => fields.has(alertmanager.capitalised(key)));
    const asJson = !asFields && [...alertmanager.BODY_KEYS, 'status', 'receiver'].some((key) => fields.has(key));
    this.readsBody = { asJson, asFields };
    const hasEvent = is(
      'nightingale',
      !asFields && variables.some(({ name }) => name !== '$value' && nightingale.EVENT_VARIABLES.includes(name)),
    );
    const stray = variables.find(({ name }) => !hasEvent || !nightingale.EVENT_VARIABLES.includes(name));
    if (stray) throw undeclared(stray.name, stray);
    this.isNightingale = is(
      'nightingale',
      hasEvent || fields.has('IsRecovered') || (!asFields && this.callsAny(nightingale.ownFunctions(Time.ZERO))),
    );
    this.isPrometheusAlert = is('prometheus-alert', this.callsAny(prometheusAlert.ownFunctions(Time.ZERO)));
    this.hasOwnMeanings =
      setup.program === 'grafana' || is('alertmanager', this.callsAny(alertmanager.ownFunctions(Time.ZERO)));
  }

  /** Of every function that the template may call, imitated or not. */
  functionNames(): string[] {
    const { program } = this.setup;
    return [...(program ? FUNCTION_NAMES[program] : ANY_FUNCTION_NAMES), ...Object.keys(BUILTINS), 'and', 'or'];
  }

  caveats(): Caveat[] {
    const calls = (...names: string[]) => this.program.calls.some(({ name }) => names.includes(name));
    const isSprigs = !this.hasOwnMeanings && !this.isNightingale;
    const applies: Partial<Record<Caveat, boolean>> = {
      'local-time': calls(...IN_LOCAL_TIME) || (isSprigs && calls('date')) || /\.Local\b/.test(this.program.source),
      sprig: isSprigs && !this.setup.program && this.readsBody.asFields && calls('date', 'title'),
      types: calls('printf') && this.program.source.includes('%T'),
    };
    return (Object.keys(applies) as Caveat[]).filter((caveat) => applies[caveat]);
  }

  environment(values: SampleValues, now: number): Environment {
    const { escapesHtml, keepsLessThan } = this.setup;
    const isHtml = this.isNightingale || escapesHtml;
    return {
      // A copy, since Sprig's `set` writes.
      ...this.data(structuredClone(values)),
      functions: this.functions(Time.at(now)),
      html: isHtml ? new HtmlEscaper(keepsLessThan ? '<' : undefined) : undefined,
    };
  }

  /** `used` is what the template takes from its data. */
  starter(used: Shape, now: number): Record<string, unknown> {
    if (this.isNightingale) {
      const event = this.program.undeclared.length > 0 ? used.field('$event') : used;
      return nightingale.nightingaleStarter(
        now,
        event.values(),
        Object.keys(used.valuesUnder(/^(?:\$labels|TagsMap)$/)),
      );
    }
    if (!this.readsBody.asFields && !this.program.fields.has('alerts')) return used.values();
    const named = (kind: string) => {
      const all = Object.entries(used.valuesUnder(new RegExp(`${kind}$`, 'i')));
      return Object.fromEntries(all.filter(([name]) => !/^(?:SortedPairs|Names|Values|Remove)$/.test(name)));
    };
    const sets = { labels: named('labels'), annotations: named('annotations'), groupLabels: named('groupLabels') };
    return alertmanager.alertmanagerStarter(now, sets, this.setup.program === 'grafana');
  }

  private data(values: SampleValues): Pick<Environment, 'dot' | 'variables'> {
    const { program } = this.setup;
    if (this.isNightingale) return nightingale.nightingaleData(values, this.program.undeclared.length > 0);
    if (program ? this.readsBody.asFields : !this.readsBody.asJson && alertmanager.isWebhookBody(values))
      return { dot: alertmanager.alertmanagerData(values, program !== 'alertmanager') };
    return { dot: this.isPrometheusAlert ? prometheusAlert.unmarshalled(values) : values };
  }

  private functions(now: Time): Map<string, Func> {
    const { program } = this.setup;
    const hasSprig = !program || program === 'prometheus-webhook-dingtalk';
    const all = {
      ...COMMON,
      ...sprig(now),
      ...(!hasSprig && COMMON),
      ...alertmanager.DINGTALK_FUNCTIONS,
      ...alertmanager.ownFunctions(now),
      ...(this.hasOwnMeanings && alertmanager.OWN_MEANINGS),
      ...grafanaFunctions(now),
      ...prometheusAlert.ownFunctions(now),
      ...nightingale.ownFunctions(now),
      ...BUILTINS,
      ...(this.isNightingale && nightingale.FUNCTIONS),
    };
    const own = new Set(this.functionNames());
    return new Map(Object.entries(all).filter(([name]) => own.has(name)));
  }

  private callsAny(functions: Methods): boolean {
    return this.program.calls.some(({ name }) => Object.hasOwn(functions, name));
  }
}
