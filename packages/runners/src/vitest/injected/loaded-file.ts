import type { RunRequest, TestKey } from "../../protocol.ts";
import type { Task } from "./vitest-internals.ts";

/** A collected test file, whose tests can be run again and again in any selection. */
export class LoadedFile {
  readonly task: Task;
  readonly #keys = new Map<Task, TestKey>();
  readonly #tests = new Map<TestKey, Task>();
  readonly #parents = new Map<Task, Task>();
  readonly #mayBeEmpty: boolean;
  readonly #modes = new Map<Task, string>();
  /** Those that would fail in any run, such as a `.only` where none is allowed. */
  readonly collectionErrors: unknown[] = [];

  constructor(task: Task, group: string, mayBeEmpty = false) {
    this.task = task;
    this.#mayBeEmpty = mayBeEmpty;
    this.#index(task, group);
  }

  keyOf(test: Task): TestKey | null {
    return this.#keys.get(test) ?? null;
  }

  nameOf(task: Task): string {
    const parent = this.#parents.get(task);
    return parent && parent !== this.task ? `${this.nameOf(parent)} > ${task.name}` : task.name;
  }

  get isEmpty(): boolean {
    return this.#tests.size === 0;
  }

  /** Rebuilds the tree to hold just these tests. False when one of them was not collected. */
  select({ tests, reversed }: RunRequest): boolean {
    const keys = tests ?? [...this.#tests.keys()];
    const placed = new Set<Task>();
    const place = (task: Task): void => {
      if (placed.has(task)) return;
      placed.add(task);
      task.mode = this.#modes.get(task) ?? "run";
      task.result = undefined;
      if (task.tasks) task.tasks = [];
      const parent = this.#parents.get(task);
      if (!parent) return;
      place(parent);
      parent.tasks?.push(task);
    };
    for (const key of reversed ? [...keys].reverse() : keys) {
      const test = this.#tests.get(key);
      if (!test) return false;
      place(test);
    }
    return true;
  }

  #index(task: Task, group: string): void {
    this.#modes.set(task, task.mode);
    if (task.result?.state === "fail") this.collectionErrors.push(task.result.errors?.[0]);
    if (task.mode === "skip" || task.mode === "todo") return;
    if (task.tasks?.length === 0 && !task.result?.errors && !this.#mayBeEmpty) {
      this.collectionErrors.push(`No test found in ${task.name}`);
    }
    if (!task.tasks) {
      const key = `${group}#${this.#tests.size}`;
      this.#keys.set(task, key);
      this.#tests.set(key, task);
    }
    for (const child of task.tasks ?? []) {
      this.#parents.set(child, task);
      this.#index(child, group);
    }
  }
}
