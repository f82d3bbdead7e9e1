// Each keystroke leaves a copy of the text behind, and V8 lets a heap grow fourfold before it collects.
import { setFlagsFromString } from 'node:v8';
import type { Documents } from './documents';

/** In UTF-16 units. With less, collecting more often would cost more time than the memory is worth. */
const HUGE = 2_000_000;

export function registerHeapLimit(documents: Documents): void {
  documents.onDidOpen(({ text }) => {
    if (text.getText().length > HUGE) setFlagsFromString('--heap-growing-percent=50');
  });
}
