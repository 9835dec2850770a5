/**
 * Work waiting by group. A lane stays with the group that it has loaded until that is done,
 * then takes the longest line that no other lane is serving, so that little time goes on loading.
 */
export class GroupQueue<Job> {
  readonly #lines = new Map<string, Job[]>();
  readonly #serving = new Map<object, string>();
  #unfinished = 0;
  readonly #sleepers: (() => void)[] = [];

  /** The job added last is done first, so a fault is settled before its neighbours start. */
  add(group: string, job: Job): void {
    const line = this.#lines.get(group) ?? [];
    line.push(job);
    this.#lines.set(group, line);
    this.#unfinished += 1;
    this.#wake();
  }

  /** Does jobs until none is left, nor any in another lane's hands that may add more. */
  async work(lane: object, handle: (job: Job) => Promise<void>): Promise<void> {
    while (this.#unfinished > 0) {
      const job = this.#take(lane);
      if (job === undefined) {
        await new Promise<void>((resolve) => this.#sleepers.push(resolve));
        continue;
      }
      try {
        await handle(job);
      } catch (error) {
        this.#lines.clear();
        this.#unfinished = 0;
        throw error;
      } finally {
        this.#unfinished -= 1;
        this.#wake();
      }
    }
  }

  #take(lane: object): Job | undefined {
    let group = this.#serving.get(lane);
    if (group === undefined || !this.#lines.has(group)) group = this.#bestLine();
    if (group === undefined) return undefined;
    this.#serving.set(lane, group);
    const line = this.#lines.get(group);
    if (line?.length === 1) this.#lines.delete(group);
    return line?.pop();
  }

  #bestLine(): string | undefined {
    const served = new Set(this.#serving.values());
    const [best] = [...this.#lines].sort(
      ([a, lineA], [b, lineB]) =>
        Number(served.has(a)) - Number(served.has(b)) || lineB.length - lineA.length,
    );
    return best?.[0];
  }

  #wake(): void {
    for (const wake of this.#sleepers.splice(0)) wake();
  }
}
