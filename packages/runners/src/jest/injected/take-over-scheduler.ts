import type { GlobalConfig, TestFile } from "./jest-internals.ts";
import { fromCore, fromJest, settings } from "./project-jest.ts";

interface Scheduler {
  _globalConfig: GlobalConfig;
  scheduleTests(files: TestFile[]): Promise<unknown>;
}

interface Core {
  createTestScheduler(config: object, context: object): Promise<Scheduler>;
}

/**
 * Runs Jest's own command line, which reads the config, finds the test files and runs the global
 * set-up and teardown. Where it would run the files, it calls `serve` instead.
 */
export async function takeOverScheduler(
  serve: (files: TestFile[], globalConfig: GlobalConfig) => Promise<void>,
): Promise<void> {
  const sample = await (fromJest("@jest/core") as Core).createTestScheduler({ reporters: [] }, {});
  const prototype = Object.getPrototypeOf(sample) as Scheduler;
  Object.assign(prototype, {
    async _setupReporters() {},
    async scheduleTests(this: Scheduler, files: TestFile[]) {
      // Jest would skip the global teardown if this threw.
      await serve(files, this._globalConfig).catch(console.error);
      const results = fromCore("@jest/test-result") as { makeEmptyAggregatedTestResult(): unknown };
      return results.makeEmptyAggregatedTestResult();
    },
  });
  await (fromJest("jest-cli") as { run(args: string[]): Promise<void> }).run(settings.args);
}
