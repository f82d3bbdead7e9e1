// Edits a reply where no reading could do: what is taken out, what decides where code is, and what needs all of the text.
import { grammarFor } from '../intent';
import { environmentOf, ParsedText } from '../markdown/parsed-text';
import { isVerbatim } from '../targets';
import { Revision } from '../text/revision';
import { misleadingAnchors } from './anchors';
import { divide, literalEdits, type MarkerEffect } from './division';
import { embeddedPictures } from './pictures';
import { resolveReferences } from './references';
import { firstStage, type Stage, type Stages } from './stages';
import { CLEANING, runSteps } from './steps';

export interface Cleaned extends Stage {
  /** What each marker of the cleaned text does. */
  markers: MarkerEffect[];
  /** The same for each marker of the source. */
  sourceMarkers: MarkerEffect[];
}

/** `sent`: how much of the source a stream has sent already. */
export function clean(source: ParsedText, stages: Stages, sent: number): Cleaned {
  const { chunking } = source.env.settings;
  if (chunking.mode === 'literal') return cleanLiterally(source, stages, sent);
  const stage = cleanWhole(firstStage(source), stages, sent);
  const { text, start } = stage.parsed.document;
  const { markers } = divide(text, start, stage.parsed.document.markers(), chunking);
  return {
    ...stage,
    markers,
    sourceMarkers: markers.map((marker) => {
      const { start, end } = stage.revision.toSource(marker);
      return { start, end, kind: marker.kind };
    }),
  };
}

/** A literal bot splits and merges before anything else happens to the text. */
function cleanLiterally(source: ParsedText, stages: Stages, sent: number): Cleaned {
  const { env, document } = source;
  const found = source.markers();
  const division = divide(document.text, document.start, found, env.settings.chunking);
  if (division.pieces.length === 0 && found.length > 0)
    return { ...sentAsItWas(source), markers: [], sourceMarkers: division.markers };

  const edits = literalEdits(document.text, document.start, division);
  const revision = new Revision(document.text, edits);
  const parsed = stages
    .parsed('literal', () => ParsedText.empty(env, grammarFor(env.settings, 'reply', true)))
    .update(revision.text, document.start);
  const stage = cleanWhole({ parsed, revision, changes: [] }, stages, sent);
  const markers = stage.parsed.document.markers().map((marker): MarkerEffect => ({ ...marker, kind: 'marker' }));
  return { ...stage, markers, sourceMarkers: division.markers };
}

function sentAsItWas({ env, text }: ParsedText): Stage {
  const settings = { ...env.settings, chunking: { ...env.settings.chunking, enabled: false } };
  return firstStage(ParsedText.empty(environmentOf(settings, env.pace), grammarFor(settings, 'reply')).update(text));
}

function cleanWhole(source: Stage, stages: Stages, sent: number): Stage {
  let stage = runSteps(CLEANING, source, stages);
  const sentSoFar = stage.revision.resultOffset(sent, 'start');
  stage = stages.advance('references', stage, resolveReferences(stage.parsed, sentSoFar));
  if (isVerbatim(source.parsed.env.settings)) stage = stages.advance('anchors', stage, misleadingAnchors(stage.parsed));
  return stages.advance('pictures', stage, embeddedPictures(stage.parsed));
}
