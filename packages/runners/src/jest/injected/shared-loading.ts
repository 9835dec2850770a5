/** What every environment would otherwise read and run again, though it cannot differ between them. */
import { createRequire } from "node:module";
import type { Runtime } from "./jest-internals.ts";
import { settings } from "./project-jest.ts";

/** Jest's own dependencies that never see a test's values. Jest treats `chalk` in the same way. */
const UNSEEN_BY_TESTS = new Set([
  "@babel/code-frame",
  "ci-info",
  "graceful-fs",
  "micromatch",
  "picomatch",
  "pure-rand",
  "semver",
  "stack-utils",
  "synckit",
]);

const outside = new Map<string, unknown>();

/** A test that requires one of these itself still gets its own. */
export function shareJestsDependencies(runtime: Runtime): void {
  const requireInside = runtime.requireInternalModule.bind(runtime);
  runtime.requireInternalModule = (from, name) => {
    if (name === undefined || !UNSEEN_BY_TESTS.has(name)) return requireInside(from, name);
    const key = `${name} ${from}`;
    if (!outside.has(key)) outside.set(key, createRequire(from)(name));
    return outside.get(key);
  };
}

const packageSources = new Map<string, string>();

/** One environment's file cache. The project's own files are read anew, since tests may write them. */
export class SourceCache extends Map<string, string> {
  override get(path: string): string | undefined {
    return packageSources.get(path) ?? super.get(path);
  }

  override has(path: string): boolean {
    return packageSources.has(path) || super.has(path);
  }

  override set(path: string, source: string): this {
    if (path.startsWith(settings.scratch) || !path.includes("/node_modules/"))
      return super.set(path, source);
    packageSources.set(path, source);
    return this;
  }
}
