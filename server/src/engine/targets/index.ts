import { dingtalk } from './dingtalk';
import { dingtalkCard } from './dingtalk-card';
import { dingtalkOpenApi } from './dingtalk-openapi';
import { markdown } from './markdown';

export const TARGETS = { dingtalk, 'dingtalk-openapi': dingtalkOpenApi, 'dingtalk-card': dingtalkCard, markdown };

export type TargetId = keyof typeof TARGETS;
export const TARGET_IDS = Object.keys(TARGETS) as TargetId[];
