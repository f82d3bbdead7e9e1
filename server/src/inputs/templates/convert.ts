import { Analysis, type Edit, type RuleId } from '../../engine/service';
import { bulkFix } from '../bulk-fix';
import { templateFindings } from './findings';
import { renderScenarios } from './sampled';
import type { TemplateRequest } from './template-file';

const CONVERTED: RuleId[] = ['refused-message', 'foreign-syntax', 'unescaped-value', 'collapsed-line-break'];

/** The edits that make a whole text right for the platform that its direct sender posts it to. */
export function conversionOf(request: TemplateRequest): Promise<Edit[]> {
  const analysis = new Analysis(request.settings);
  return bulkFix(request.text, analysis.post ? CONVERTED : [], async (text) =>
    templateFindings(analysis.update(text), await renderScenarios({ ...request, text })),
  );
}
