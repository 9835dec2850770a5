const servers = (): number =>
  process.getActiveResourcesInfo().filter((kind) => kind === "TCPServerWrap").length;

/** What one environment has started and not ended. Jest's Node environment leaves its timers running. */
export class Leftovers {
  readonly #timers = new Set<NodeJS.Timeout>();
  readonly #serversBefore = servers();

  constructor(global: typeof globalThis) {
    for (const name of ["setTimeout", "setInterval"] as const) {
      // A window has timers of its own, and stops them when it closes.
      if (global[name] !== globalThis[name]) continue;
      const tracked = new Proxy(globalThis[name], {
        apply: (start, self, args) => {
          const timer = Reflect.apply(start, self, args) as NodeJS.Timeout;
          this.#timers.add(timer);
          return timer;
        },
      });
      Reflect.set(global, name, tracked);
    }
  }

  keepProcessAlive(): boolean {
    for (const timer of this.#timers) {
      if (Reflect.get(timer, "_destroyed")) this.#timers.delete(timer);
    }
    return [...this.#timers].some((timer) => timer.hasRef()) || servers() > this.#serversBefore;
  }

  stopTimers(): void {
    for (const timer of this.#timers) clearTimeout(timer);
    this.#timers.clear();
  }
}
