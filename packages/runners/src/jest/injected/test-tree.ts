import type { RunRequest, TestKey } from "../../protocol.ts";
import type { DescribeBlock, TestEntry } from "./jest-internals.ts";

/** A file's collected tests, which can be run again and again in any selection. */
export class TestTree {
  readonly blocks: DescribeBlock[] = [];
  readonly #keys = new Map<TestEntry, TestKey>();
  /** Each test, and a copy of it from before it first ran. */
  readonly #tests = new Map<TestKey, [TestEntry, TestEntry]>();

  constructor(root: DescribeBlock, group: string) {
    this.#index(root, group);
  }

  get isEmpty(): boolean {
    return this.#tests.size === 0;
  }

  keyOf(test: TestEntry): TestKey {
    return this.#keys.get(test) ?? "";
  }

  nameOf({ name, parent }: TestEntry | DescribeBlock): string {
    return parent?.parent ? `${this.nameOf(parent)} > ${name}` : name;
  }

  /** Rebuilds the tree to hold just these tests. Undefined when one of them was not collected. */
  select({ tests, reversed }: RunRequest): TestEntry[] | undefined {
    const keys = tests ?? [...this.#tests.keys()];
    const selected: TestEntry[] = [];
    this.empty();
    for (const key of reversed ? [...keys].reverse() : keys) {
      const [test, collected] = this.#tests.get(key) ?? [];
      if (!test) return undefined;
      const unused = { errors: [], retryReasons: [], unhandledRejectionErrorByPromise: new Map() };
      place(Object.assign(test, collected, unused));
      selected.push(test);
    }
    return selected;
  }

  /** In the middle of a run, this ends it once the hooks that are owed have run. */
  empty(): void {
    for (const block of this.blocks) block.children.length = 0;
  }

  #index(block: DescribeBlock, group: string): void {
    this.blocks.push(block);
    for (const child of block.children) {
      if (child.type === "describeBlock") {
        this.#index(child, group);
        continue;
      }
      const key = `${group}#${this.#tests.size}`;
      this.#keys.set(child, key);
      this.#tests.set(key, [child, { ...child }]);
    }
  }
}

function place(entry: TestEntry | DescribeBlock): void {
  const { parent } = entry;
  if (!parent) return;
  if (parent.children.length === 0) place(parent);
  parent.children.push(entry);
}
