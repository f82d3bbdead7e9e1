import type { TargetId } from '../types';
import { dingtalk } from './dingtalk';
import { dingtalkCard } from './dingtalk-card';
import { dingtalkOpenApi } from './dingtalk-openapi';
import { markdown } from './markdown';
import type { Target } from './target';

export const TARGETS: Record<TargetId, Target> = {
  dingtalk,
  'dingtalk-openapi': dingtalkOpenApi,
  'dingtalk-card': dingtalkCard,
  markdown,
};

export const TARGET_IDS = Object.keys(TARGETS) as TargetId[];
