/** The first round takes at most this share of the time, even if every fault in it is missed. */
const FIRST_SHARE = 0.25;
/** A later one is planned to take this share of what is left, since the pace is only an estimate. */
const LATER_SHARE = 0.7;
const MOST_GROWTH = 4;

export interface Work<Item> {
  items: readonly Item[];
  prioritize(items: readonly Item[]): Promise<Item[]>;
  /** The most wall time that an item should take. */
  mostMs(item: Item): number;
  /** No round is smaller, and one round is always done. */
  leastRound: number;
  doRound(items: Item[]): Promise<void>;
  msLeft(): number;
}

/**
 * Does as many items from the front as there is time for, and returns the others. It works in whole
 * rounds: catches come sooner than misses, so stopping at a deadline would flatter the score.
 */
export async function withinBudget<Item>(work: Work<Item>): Promise<Item[]> {
  const { leastRound } = work;
  const allFit = work.items.reduce((sum, item) => sum + work.mostMs(item), 0) <= work.msLeft();
  const items = allFit ? work.items : await work.prioritize(work.items);
  const msAtFirst = work.msLeft();
  let done = 0;
  let size = Math.max(leastRound, allFit ? items.length : firstRound(items, work));
  while (done < items.length && size >= Math.min(leastRound, items.length - done)) {
    await work.doRound(items.slice(done, done + size));
    done = Math.min(items.length, done + size);
    const fitting = work.msLeft() / (Math.max(1, msAtFirst - work.msLeft()) / done);
    const wanted = fitting >= items.length - done ? fitting : LATER_SHARE * fitting;
    size = Math.floor(Math.min(wanted, MOST_GROWTH * done));
  }
  return items.slice(done);
}

function firstRound<Item>(items: readonly Item[], work: Work<Item>): number {
  let ms = FIRST_SHARE * work.msLeft();
  return items.findIndex((item) => (ms -= work.mostMs(item)) < 0);
}
