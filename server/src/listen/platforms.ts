// The platforms' side of the exchange: their verdict on a call, the messages that they hold, and their rates.
import { figure, receiveRequest, receiveText, speaker, TARGETS, type Locale } from '../engine/service';
import { asText, type Answer, type Api, type Body, type Call, type Posted } from './api';
import type { Heard } from './heard';
import type { Route } from './routes';

export type Outcome = Omit<Heard, 'time' | 'method' | 'path' | 'status' | 'texts' | 'faults'> &
  Partial<Pick<Heard, 'texts' | 'faults'>> & { answer: Answer };

/** An edit of an older message is taken for a new one. */
const MAX_REMEMBERED = 200;
const MINUTE = 60_000;
const SECRET_KEY = /^(?:sign|signature|timestamp|secret|(?:\w+_)?token)$/i;

const withoutSecrets = (body: Body): Body =>
  Object.fromEntries(Object.entries(body).filter(([key]) => !SECRET_KEY.test(key)));

export class Platforms {
  private readonly posted = new Map<string, Posted>();
  private readonly rates = new Map<Api, { times: number[]; blockedUntil: number }>();
  private serial = 0;

  constructor(
    private readonly locale: Locale,
    private readonly throttles: boolean,
  ) {}

  /** `size` is that of the body in bytes. */
  answer({ api, endpoint, parameters }: Route, body: Body, query: URLSearchParams, size: number): Outcome {
    const { locale } = this;
    const call: Call = { body: withoutSecrets(body), query, parameters, serial: ++this.serial };
    const ownId = asText(endpoint.id?.(call)) || String(call.serial);
    const id = `${api.target} ${ownId}`;
    const accepted = (shown = () => '') => endpoint.accept(call, ownId, shown);
    const { action } = endpoint;
    if (action === 'delete') {
      this.posted.delete(id);
      return { verdict: 'accepted', answer: accepted(), target: api.target, id, action };
    }

    const earlier = this.posted.get(id);
    const whole = endpoint.compose ? endpoint.compose(call, earlier?.body) : call.body;
    const request = action && whole && receiveRequest(whole, { locale, platform: api.target, size });
    if (!request) return { verdict: 'ignored', answer: accepted(), target: api.target };

    const texts = request.texts.map(({ text, target, parseMode, variant, muted }) => ({
      text,
      target,
      parseMode,
      variant,
      muted,
    }));
    const { target, title, faults } = request;
    const about = {
      target,
      title,
      faults,
      texts,
      id,
      action: action === 'edit' ? action : ('post' as const),
      body: whole,
      size,
    };
    const throttled = this.throttled(api);
    if (throttled) return { ...about, verdict: 'throttled', ...throttled };
    const fault = faults.find(({ refused }) => refused);
    if (fault) return { ...about, verdict: 'refused', cause: fault.message, answer: api.refuse(fault) };
    const conflict = endpoint.conflict?.(call, earlier);
    if (conflict)
      return { ...about, verdict: 'refused', cause: speaker(locale)(...conflict.why), answer: conflict.answer };

    this.remember(id, { body: whole, call: call.body });
    const answer = accepted(() => texts.map((each) => receiveText(each.text, { ...each, locale }).shown).join('\n'));
    return action === 'prepare' ? { verdict: 'ignored', answer, target } : { ...about, verdict: 'accepted', answer };
  }

  private remember(id: string, message: Posted): void {
    this.posted.delete(id);
    this.posted.set(id, message);
    const [oldest = ''] = this.posted.keys();
    if (this.posted.size > MAX_REMEMBERED) this.posted.delete(oldest);
  }

  /** Counts a call, unless it is one too many. */
  private throttled(api: Api): { answer: Answer; cause: string } | undefined {
    const most = api.throttle?.perMinute ?? TARGETS[api.target].rate?.perMinute;
    if (!this.throttles || !api.throttle || most === undefined) return undefined;
    const now = Date.now();
    const rate = this.rates.get(api) ?? { times: [], blockedUntil: 0 };
    this.rates.set(api, rate);
    rate.times = rate.times.filter((time) => time > now - MINUTE);
    if (now >= rate.blockedUntil) {
      if (rate.times.length < most) {
        rate.times.push(now);
        return undefined;
      }
      const { penaltySeconds } = api.throttle;
      rate.blockedUntil = penaltySeconds ? now + penaltySeconds * 1000 : (rate.times[0] ?? now) + MINUTE;
    }
    const wait = Math.ceil((rate.blockedUntil - now) / 1000);
    const cause = speaker(this.locale)(
      `More than ${most} messages in a minute. The next may come in ${figure(wait)} s.`,
      `一分钟内超过 ${most} 条消息，${figure(wait)} 秒后才能再发。`,
    );
    return { answer: api.throttle.answer(wait), cause };
  }
}
