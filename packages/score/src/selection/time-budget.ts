import type { ScoreOptions } from "../score-options.ts";

/** Of the budget: the least that goes on planting, however long the baselines took. */
const LEAST_PLANTING = 1 / 5;
const FIRST_LOOK_MS = 120_000;

/** Shares a run's time among its suites. Times are on the clock of `performance.now()`. */
export class TimeBudget {
  readonly #options: ScoreOptions;
  readonly #ms: number;
  readonly #endsAt: number;
  readonly #faults: number;
  readonly #spent: { workMs: number };
  #faultsLeft: number;

  constructor(options: ScoreOptions, began: number, faults: number, spent: { workMs: number }) {
    this.#options = options;
    this.#ms = 1000 * (options.budgetSeconds ?? options.config.score.budget);
    this.#endsAt = began + this.#ms;
    this.#faults = this.#faultsLeft = faults;
    this.#spent = spent;
  }

  /** Call as a suite begins. Call the result as its planting does, to learn when that must end. */
  share(faults: number): () => number {
    const { shard, firstLook } = this.#options;
    const shards = shard?.count ?? 1;
    const began = performance.now();
    const ofRest = faults / this.#faultsLeft;
    this.#faultsLeft -= faults;
    // The other shards are taken to have planted for as long as this one.
    const { workMs } = this.#spent;
    const endsAt = began + (this.#endsAt - began - (shards - 1) * workMs) * ofRest;
    const leastMs = (LEAST_PLANTING * this.#ms * faults) / this.#faults;
    const mostMs = firstLook ? (FIRST_LOOK_MS - shards * workMs) * ofRest : Infinity;
    return () => {
      const now = performance.now();
      // The shards together plant faults for as long as one run would.
      return now + Math.min(Math.max(endsAt - now, leastMs), mostMs) / shards;
    };
  }
}
