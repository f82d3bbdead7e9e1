import { Option, type Command } from 'commander';
import { isRefusal, type Analysis, type Plan } from '../engine/service';
import { InputError } from '../inputs/input-error';
import { asLastSeen } from '../inputs/logs/edits';
import { analyser, checkEntry, originOf, textChecker } from '../inputs/logs/findings';
import { RunTally } from '../inputs/logs/verdict';
import { compareRuns, outcomeOf, type Changed, type Comparison, type Outcome } from '../inputs/runs/comparison';
import { addInputFlags, addOptionFlags, withExamples, type Flags } from './flags';
import type { LogInput } from './reader';
import { differenceOf, figuresOf, type JudgedLog } from './run-figures';
import { failingOnBroken, readRuns } from './runs';
import { EXIT_FINDINGS, exitWith, fail, print, printableJson, withoutCommands } from './terminal';

interface StatsFlags extends Flags {
  format: 'pretty' | 'json';
  failOnWorse?: boolean;
}

export function addStats(program: Command): void {
  const command = program
    .command('stats')
    .description('summarize a log of replies, or name those that got worse between two runs')
    .argument('[log]', 'by default, standard input')
    .argument('[other]', 'a later run of the same questions')
    .addOption(new Option('-f, --format <format>', 'the output format').choices(['pretty', 'json']).default('pretty'))
    .option('--fail-on-worse', 'exit with 1 if any reply is worse in the later run')
    .action(stats);
  withExamples(
    addOptionFlags(addInputFlags(command, ['encoding', 'stdinFilename', 'field'])),
    'chatmd stats bot.jsonl',
    'chatmd stats old-prompt.jsonl new-prompt.jsonl --fail-on-worse',
    'chatmd stats answers.csv --field answer --max-size 500 --format json',
  );
}

async function stats(log: string | undefined, other: string | undefined, flags: StatsFlags): Promise<void> {
  const isPaired = other !== undefined;
  if (flags.failOnWorse && !isPaired)
    throw new InputError('--fail-on-worse needs two logs: the old run, then the new.');
  const [before, after] = await readRuns(isPaired ? [log, other] : [log], flags, (input) => tally(input, isPaired));
  if (!before) return;
  const comparison = after && compareRuns({ old: before.outcomes, new: after.outcomes });
  if (flags.failOnWorse && comparison) failOnWorse(comparison);
  if (flags.format === 'pretty') {
    const { statsTable, comparisonList } = await import('./stats-table');
    const changes = comparison ? comparisonList(comparison, before, after) : '';
    return print(withoutCommands(statsTable(before, after) + changes));
  }
  const runs = (after ? [before, after] : [before]).map(({ name, verdict }) => ({
    path: name,
    ...verdict,
    figures: figuresOf(verdict),
  }));
  const difference = after && differenceOf(figuresOf(before.verdict), figuresOf(after.verdict));
  await print(`${printableJson({ runs, difference, ...(comparison && comparisonJson(comparison)) })}\n`);
}

/** With no pair, nothing could ever be worse, and CI would pass for good. */
function failOnWorse({ paired, worse }: Comparison): void {
  if (paired === 0) fail('--fail-on-worse has nothing to compare: the two runs share no id and no question.');
  if (worse.length > 0) exitWith(EXIT_FINDINGS);
}

function comparisonJson({ paired, unpaired, worse, better }: Comparison): object {
  const side = ({ record, line, label }: Outcome) => ({ record, line, label });
  const entry = (pair: Changed<Outcome>) => ({
    label: pair.label,
    reasons: pair.reasons,
    old: side(pair.old),
    new: side(pair.new),
  });
  return {
    paired,
    unpaired: { old: unpaired.old.length, new: unpaired.new.length },
    worse: worse.map(entry),
    better: better.map(entry),
  };
}

/** `outcomes` stays empty unless the run `isPaired`, so that one log of any size takes flat memory. */
async function tally(input: LogInput, isPaired: boolean): Promise<JudgedLog & { outcomes: Outcome[] }> {
  const { name, settings } = input;
  const run = new RunTally();
  const outcomes: Outcome[] = [];
  const analysisOf = analyser(settings);
  const checkText = textChecker(settings, analysisOf);
  for await (const record of asLastSeen(failingOnBroken(input))) {
    for (const entry of record.entries) {
      const findings = checkEntry(record, entry, settings, checkText);
      const plan =
        entry.type === 'reply' ? planOf(analysisOf(entry).update(entry.text, originOf(record, entry))) : undefined;
      run.add(record, entry, findings, plan);
      if (isPaired && 'place' in entry) outcomes.push(outcomeOf(record, entry, { findings, plan }));
    }
  }
  return { name, settings, verdict: run.verdict, outcomes };
}

/** A reply past a limit has no plan, and a finding that says so. */
function planOf(analysis: Analysis): Plan | undefined {
  try {
    return analysis.plan();
  } catch (error) {
    if (isRefusal(error)) return undefined;
    throw error;
  }
}
