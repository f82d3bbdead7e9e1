/** An `indexOf` for rising offsets that never reads the same stretch twice; `Infinity` stands for none. */
export function forwardSearch(text: string): (needle: string, from: number) => number {
  const found = new Map<string, number>();
  return (needle, from) => {
    let index = found.get(needle) ?? -1;
    if (index < from) {
      index = text.indexOf(needle, from);
      found.set(needle, (index = index < 0 ? Infinity : index));
    }
    return index;
  };
}
