/**
 * Hands things that arrive by themselves to a reader who waits for them. Whoever ends a runner may
 * wait beside a run that was given up on, and neither must be left waiting.
 */
export class Mailbox<T> {
  #items: T[] = [];
  #read = 0;
  #closed = false;
  readonly #waiting = new Set<() => void>();

  put(item: T): void {
    this.#items.push(item);
    this.#wake();
  }

  close(): void {
    this.#closed = true;
    this.#wake();
  }

  async take(waitMs: number): Promise<T | "closed" | "deadline"> {
    if (this.#read === this.#items.length && !this.#closed) {
      this.#items = [];
      this.#read = 0;
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.#waiting.add(resolve);
        timer = setTimeout(resolve, waitMs);
      });
      clearTimeout(timer);
    }
    const item = this.#items[this.#read];
    if (item === undefined) return this.#closed ? "closed" : "deadline";
    this.#read += 1;
    return item;
  }

  #wake(): void {
    for (const wake of this.#waiting) wake();
    this.#waiting.clear();
  }
}
