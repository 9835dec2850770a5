type Hook = (...args: unknown[]) => unknown;

const HOOKS = ["beforeAll", "afterAll", "beforeEach", "afterEach"];
const PROJECT_FRAME = /^\s*at (?!async )(?!.*(node_modules|node:)).*:\d+:\d+\)?$/m;

/**
 * Libraries such as Testing Library add hooks as they are imported, and Node imports them only
 * once. This notes those hooks, to add them again whenever the file that led to them is reloaded.
 */
export class LibraryHooks {
  readonly #byFile = new Map<string, (() => unknown)[]>();
  #noting: (() => unknown)[] | undefined;

  constructor() {
    for (const name of HOOKS) {
      const hook = Reflect.get(globalThis, name) as Hook | undefined;
      if (!hook) continue;
      Reflect.set(globalThis, name, (...args: unknown[]) => {
        if (this.#noting && !PROJECT_FRAME.test(new Error().stack ?? ""))
          this.#noting.push(() => hook(...args));
        return hook(...args);
      });
    }
  }

  async whileImporting(file: string, load: () => unknown): Promise<unknown> {
    const known = this.#byFile.get(file);
    for (const addHook of known ?? []) addHook();
    this.#noting = known ? undefined : [];
    if (this.#noting) this.#byFile.set(file, this.#noting);
    try {
      return await load();
    } finally {
      this.#noting = undefined;
    }
  }
}
