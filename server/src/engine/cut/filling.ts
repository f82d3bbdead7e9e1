import type { Leaf } from '../message/tree';
import type { Printed, Printer } from '../print/printer';
import type { Budget, Sizes } from './budget';

/** A message as it fills. Adding a leaf makes a new one, so any earlier state can be gone back to. */
export class Filling {
  readonly share: number;

  constructor(
    private readonly printer: Printer,
    private readonly budget: Budget,
    private readonly sizes: Sizes,
    private readonly last?: Printed,
    private readonly earlier?: Filling,
  ) {
    this.share = budget.share(last?.closing ? budget.plus(sizes, last.closing) : sizes);
  }

  get isEmpty(): boolean {
    return this.last === undefined;
  }

  with(leaf: Leaf): Filling {
    const { printer, budget } = this;
    const printed = printer.print(leaf, this.last);
    return new Filling(
      printer,
      budget,
      budget.plus(this.sizes, printed.gap + printed.lead + printed.body),
      printed,
      this,
    );
  }

  printed(): Printed[] {
    const all: Printed[] = this.last ? [this.last] : [];
    for (let each = this.earlier; each?.last; each = each.earlier) all.push(each.last);
    return all.reverse();
  }
}
